#pragma once

#include "ir/ir.h"

namespace refract::ir {

/// What Direct3D computes for a pure operation on constants, or null if `op` is not one.
Constant* evaluate(Module& module, Op op, const Type* type, List<Constant*> operands, u32 immediate);

/// The block that an `If` or a `Switch` runs when its operand has these bits.
Block* chosen_block(const Inst* branch, u64 selector);

/// A scalar, vector or matrix, as the bits of each scalar, row by row.
struct Numbers {
  const Type* type;
  const u64* bits;
};

constexpr u32 kMaxScalars = 16;

constexpr u32 scalar_count(const Type* numeric) {
  return numeric->kind == TypeKind::Matrix ? numeric->count * numeric->element->count : numeric->count;
}

/// The arithmetic that constant folding and the interpreter share: every operation from
/// `Swizzle` to `FaceForward`. `result` has room for the scalars of `type`, and overlaps no operand.
void compute(Op op, const Type* type, List<Numbers> operands, u32 immediate, u64* result);

}  // namespace refract::ir
