#pragma once

#include "ir/ir.h"

namespace refract::ir {

/// What Direct3D computes for a pure operation on constants, or null if `op` is not one.
/// Constant folding and the interpreter share it.
Constant* evaluate(Module& module, Op op, const Type* type, List<Constant*> operands, u32 immediate);

}  // namespace refract::ir
