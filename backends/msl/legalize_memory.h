#pragma once

#include "ir/ir.h"

namespace refract::msl {

/// Runs `lower_buffers` and `lower_atomics` with the rules of Metal.
void legalize_memory(ir::Module& module);

}  // namespace refract::msl
