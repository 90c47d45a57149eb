#pragma once

#include "ir/builder.h"
#include "ir/retype.h"

/// What the passes that emulate one kind of number share. Each first rewrites the operations on
/// its numbers between casts, so that every type stays right, and then changes the types.
namespace refract::ir {

/// Whether `op` only moves numbers about, so that it works on their stand-ins too.
constexpr bool only_moves(Op op) {
  return op <= Op::Swizzle || op == Op::Select || (op >= Op::Var && op <= Op::ArrayLength) || op >= Op::Call;
}

/// Asks `rewrite` about each instruction that takes or gives one of `scalars` (a set of `bit_of`s).
/// What it gives replaces the instruction; null keeps it.
void rewrite_operations(Module& module, u32 scalars, Callback<Value*(Builder&, Inst*)> rewrite);

/// The value of `inst`, one component at a time. A scalar operand serves every component.
Value* by_component(Builder& builder, const Inst* inst, Callback<Value*(List<Value*>)> component);

/// The sum of the products of two vectors' components, each step made by `apply`.
Value* expand_dot(Builder& builder, const Inst* inst, Callback<Value*(Op, List<Value*>)> apply);

/// Limits a wider integer to the range of `narrow`, which has the same signedness.
Value* clamp_to_range(Builder& builder, Value* wide, Scalar narrow);

/// Gives each of `scalars` the type `stand_in(scalar)`, and each such constant the value `encode` gives it.
void replace_scalars(Module& module, u32 scalars, Callback<const Type*(Scalar)> stand_in,
                     ConstantRule encode);

/// False, after reporting it, if a stage variable or specialization constant holds one of these 64-bit
/// `scalars`.
bool check_interface(Module& module, u32 scalars);

}  // namespace refract::ir
