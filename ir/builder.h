#pragma once

#include "ir/ir.h"

namespace refract::ir {

/// Adds instructions at one place. Whatever gives a `Value*` folds: constant operands give a
/// constant, a no-op gives its operand, and a part of a `Construct` is that part.
class Builder {
 public:
  explicit Builder(Module& target) : module(target), types(target.types) {}
  /// Ahead of `inst`, with its location and precision.
  Builder(Module& target, Inst* inst) : Builder(target) { move_before(inst); }

  Module& module;
  Types& types;
  Loc loc;
  bool is_precise = false;
  bool names_colors = false;

  struct Position {
    Block* block = nullptr;
    Inst* before = nullptr;  // Null at the block's end.
  };
  Position position;

  void move_to_end(Block* block) { position = {block, nullptr}; }
  void move_to_start(Block* block) { position = {block, block->first}; }
  void move_before(Inst* inst);
  void move_after(Inst* inst);

  Constant* boolean(bool value) { return module.integer(types.boolean(), value ? 1 : 0); }
  Constant* int32(i32 value) { return module.integer(types.int32(), value); }
  Constant* uint32(u32 value) { return module.integer(types.uint32(), value); }
  Constant* float32(float value) { return module.real(types.float32(), value); }

  /// Any instruction, unfolded. A null `type` is void.
  Inst* add(Op op, const Type* type, List<Value*> operands, u32 immediate = 0);
  /// Any instruction, folded.
  Value* emit(Op op, const Type* type, List<Value*> operands, u32 immediate = 0);
  /// An operation that gives its first operand's type, or as many bools if it is a test.
  /// Scalars among vectors are repeated.
  Value* apply(Op op, List<Value*> operands);
  Inst* native(const Native& function, const Type* type, List<Value*> operands);

  Inst* let(Value* value, Name name);
  Value* construct(const Type* type, List<Value*> parts);
  /// A composite whose Nth part is `part(N)`; for a scalar, `part(0)`.
  Value* construct_each(const Type* type, Callback<Value*(u32)> part);
  Value* splat(Value* scalar, u32 width);
  /// Part zero of a scalar is the scalar, so loops over components need no special case.
  Value* extract(Value* composite, u32 index);
  Value* index(Value* composite, Value* position);
  /// Takes a scalar too, and gives one for a single lane.
  Value* swizzle(Value* vector, List<u32> lanes);
  /// The first `width` components, padded with zeros if there are too few.
  Value* resize(Value* vector, u32 width);
  /// By component; matrices too.
  Value* convert(Value* value, Scalar scalar);
  Value* bitcast(Value* value, const Type* type);
  Value* bitcast(Value* value, Scalar scalar) {
    return bitcast(value, types.with_scalar(value->type, scalar));
  }
  Value* select(Value* condition, Value* if_true, Value* if_false);
  /// These take a scalar too.
  Value* any(Value* bools);
  Value* all(Value* bools);

  Inst* var(const Type* type, Name name, Value* initial = nullptr);
  Value* access(Value* pointer, Value* index);
  Value* access(Value* pointer, u32 index) { return access(pointer, int32(static_cast<i32>(index))); }
  Value* load(Value* pointer);
  Inst* store(Value* pointer, Value* value);
  Inst* call(Function* function, List<Value*> arguments);

  // These leave the blocks empty and the position after the new instruction.
  Inst* add_if(Value* condition, const Type* result = nullptr);
  Inst* add_switch(Value* selector, u32 case_count, const Type* result = nullptr);
  Inst* add_loop();

  /// Builds `block` with `body`, yields what that gives (which may be null) unless it ended the
  /// block itself, and comes back.
  void fill(Block* block, Callback<Value*()> body);
  void if_then(Value* condition, Callback<void()> body);
  /// Runs only the side that is chosen.
  Value* if_else(Value* condition, const Type* result, Callback<Value*()> if_true,
                 Callback<Value*()> if_false);
  /// `for (u32 i = 0; i < count; i++)`
  void repeat(Value* count, Callback<void(Value* i)> body);
  Inst* add_return(Value* value = nullptr);
};

}  // namespace refract::ir
