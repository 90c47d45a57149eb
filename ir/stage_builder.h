#pragma once

#include "ir/builder.h"
#include "ir/stage.h"

namespace refract::ir {

/// Adds an `Input` or `Output` to the end of the entry point's list.
Global* add_stage_variable(Module& module, EntryPoint& entry, Space space, const Type* type, Name name,
                           const StageVariable& variable);

/// The first of `variables` that is this system value, or null.
Global* find_system_value(List<Global*> variables, SystemValue wanted);

/// Loads a system value at the top of the entry point, adding the input if it is missing, and
/// leaves `builder` just after that.
Value* load_system_value(Builder& builder, EntryPoint& entry, SystemValue wanted, const Type* type,
                         string_view name);

/// Where the entry point ends, and so where its outputs are stored.
List<Inst*> returns_of(Module& module, const Function* function);

/// What is stored to `output` on the way out through `exit`; zero if nothing is.
Value* value_stored(Module& module, const Global* output, const Inst* exit);

/// Changes the scalar or vector that a stage variable holds, while the shader goes on seeing its own type.
void change_stage_type(Module& module, Global* global, const Type* type);

/// Removes the variable from its entry point, with the stores to it. Nothing may load it.
void remove_stage_variable(EntryPoint& entry, Global* global);

}  // namespace refract::ir
