#pragma once

#include "ir/ir.h"

namespace refract::wgsl {

/// Reports what goes past the limits of WGSL's parsers. It changes nothing.
///
/// Requires: `cut_long_chains`.
/// Ensures:  nesting, variables' sizes and parameter counts are what Tint and naga accept.
void check_limits(ir::Module& module);

}  // namespace refract::wgsl
