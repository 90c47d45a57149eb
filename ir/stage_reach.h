#pragma once

#include "ir/builder.h"
#include "ir/stage.h"

/// For passes that treat an operation differently by the stage that runs it.
namespace refract::ir {

/// The instructions that `is_wanted` accepts and this stage's entry points reach. The functions that
/// lead to them are first copied if another stage reaches them too, so they are this stage's alone.
List<Inst*> claim_for_stage(Module& module, Stage stage, Callback<bool(const Inst*)> is_wanted);

/// Visits what one entry point reaches.
void for_each_reached_inst(Module& module, const EntryPoint& entry, Callback<void(Inst*)> visit);

/// Whether the entry point reaches an instruction that `is_wanted` accepts.
bool reaches(Module& module, const EntryPoint& entry, Callback<bool(const Inst*)> is_wanted);

/// Replaces each `op` with a `u32` system value. Helper functions get it through a private global.
void replace_with_system_value(Module& module, Op op, SystemValue source, string_view name);

}  // namespace refract::ir
