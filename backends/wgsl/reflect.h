#pragma once

#include "backends/common/reflector.h"
#include "backends/wgsl/wgsl.h"

namespace refract::wgsl {

/// Describes a printed module in WebGPU's terms. `printed` is what `print` gave.
Reflector* make_reflector(ir::Module& module, List<PrintedEntry> printed);

}  // namespace refract::wgsl
