#pragma once

#include "ir/texture_call.h"
#include "sema/tree.h"

namespace refract::sema {

struct Place;

/// What a variable has become.
struct Slot {
  ir::Value* value = nullptr;
  bool is_pointer = false;
  ir::Value* guard = nullptr;  // Whether a local static has been initialized.
};

struct PendingBody {
  const Function* function;
  ir::Function* lowered;
};

/// A static whose value is computed when the shader starts.
struct StaticInitializer {
  const Variable* variable;
  ir::Global* global;
  ir::Function* function;
};

/// The state that the `lower_*` functions share, for one program and one module.
struct Lowerer {
  Lowerer(Program& source, ir::Module& target);

  Program& program;
  ir::Module& module;
  Arena& arena;
  Diagnostics& diagnostics;
  ir::Builder builder;
  Vec<const ir::Type*> lowered_types;  // By `Type::id`.
  Vec<Slot> slots;                     // By `Variable::id`.
  Map<const UniformBlock*, ir::Global*> blocks;
  Map<const Variable*, u32> member_indices;           // Of uniforms, within their blocks.
  Map<const Variable*, List<ir::Global*>> resources;  // Of uniforms, in field order.
  Map<const Type*, const ir::Type*> data_types;
  Map<u64, ir::Global*> overrides{arena};                    // By constant id.
  Map<Pair<const Function*, u64>, ir::Function*> functions;  // The number is 1 if `this` needs its root.
  Vec<PendingBody> pending;
  Vec<StaticInitializer> initializers;
  Vec<ir::Value*> precise_values;
  const Function* function = nullptr;  // Whose body is being lowered.
  ir::Value* previous_link = nullptr;  // Of a `Chain`.
  bool outlives_passes = false;        // Passes may since have removed what it lowered.

  Slot& slot(const Variable& variable);
  bool is_terminated() const { return builder.position.block->terminator() != nullptr; }
};

/// One-wide vectors become scalars, enums their integers, and minimum precisions 32 bits.
const ir::Type* lower_type(Lowerer& lowerer, const Type* type);

/// Null for a void expression. After an error it is some value of the right type.
ir::Value* lower_value(Lowerer& lowerer, const Expr& expr);
/// Any conversion that checking allowed.
ir::Value* lower_conversion(Lowerer& lowerer, ir::Value* value, const Type* from, const Type* to);

/// Evaluates where `expr` is, without reading it.
const Place* lower_place(Lowerer& lowerer, const Expr& expr);
ir::Value* load(Lowerer& lowerer, const Place* place);
void store(Lowerer& lowerer, const Place* place, ir::Value* value);
/// A pointer to it, or null if it has none. For a texel, that is a `TexelPointer`, so ask only for atomics.
ir::Value* address_of(Lowerer& lowerer, const Place* place);

/// A pointer to `contents`, which is what the buffer holds.
ir::Value* buffer_data(ir::Builder& builder, ir::Value* buffer, const ir::Type* contents);

/// Gives a texture call `position`, split into `coords` and `layer` if the texture has layers.
void set_position(Lowerer& lowerer, ir::TextureCall& call, ir::Value* position);

/// Runs `operation` on each row if `result` is a matrix, and else once. Operands that are no matrices go to
/// every row.
ir::Value* by_rows(Lowerer& lowerer, const ir::Type* result, List<ir::Value*> operands,
                   Callback<ir::Value*(List<ir::Value*>)> operation);

/// Reports that no target can express `what`.
void report_unsupported(Lowerer& lowerer, Loc loc, string_view what);

}  // namespace refract::sema
