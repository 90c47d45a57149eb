#pragma once

#include "ir/ir.h"

namespace refract::wgsl {

/// Runs `ir::lower_buffers` and `ir::lower_atomics` with WGSL's rules, using no language extension.
void legalize_memory(ir::Module& module);

}  // namespace refract::wgsl
