#pragma once

#include "ir/passes/pass_list.h"

namespace refract::ir {

/// Breaks up long `else if` chains. Each link counts as a level of nesting, of which WGSL allows
/// about 60, and past 80 of which Mesa's CPU driver gives wrong results.
///
/// Before:
///   if %a {...} else { if %b {...} else { if %c {...} } }
/// After:
///   %is_unmatched = var false
///   if %a {...} else { if %b {...} else { store %is_unmatched, true } }
///   if (load %is_unmatched) { if %c {...} }
///
/// Requires: nothing.
/// Ensures:  a chain nests one level deeper for every 24 links, unless its links share values.
void cut_long_chains(Module& module);

inline constexpr Pass kCutLongChains{"cut_long_chains", cut_long_chains,
                                     "Breaks up else-if chains that would nest too deeply."};

}  // namespace refract::ir
