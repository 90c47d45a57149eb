#pragma once

#include "ir/ir.h"

namespace refract::wgsl {

/// Keeps a module within the limits of WGSL's parsers: breaks up long `else if` chains, each link of
/// which counts as a level of nesting, and reports what cannot be helped.
///
/// Before:
///   if %a {...} else { if %b {...} else { if %c {...} } }
/// After:
///   %is_unmatched = var false
///   if %a {...} else { if %b {...} else { store %is_unmatched, true } }
///   if (load %is_unmatched) { if %c {...} }
///
/// Requires: nothing.
/// Ensures:  nesting, variables' sizes and parameter counts are what Tint and naga accept.
void fit_limits(ir::Module& module);

}  // namespace refract::wgsl
