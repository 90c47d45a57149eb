#pragma once

#include "ir/ir.h"

namespace refract::msl {

/// Reports each entry point with more vertex attributes, varyings, render targets or threadgroup memory than
/// Metal has, and each function constant whose index is too high.
void check_limits(ir::Module& module);

}  // namespace refract::msl
