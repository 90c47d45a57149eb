#pragma once

#include "ir/passes/pass_list.h"

namespace refract::ir {

/// Stores the whole vector instead of some components, for targets that cannot assign to a swizzle.
///
/// Before:
///   store_swizzle %color.xyz, %lit
/// After:
///   store %color, (construct %lit, (load %color).w)
///
/// Requires: nothing.
/// Ensures:  no `StoreSwizzle`.
void widen_swizzle_stores(Module& module);

inline constexpr Pass kWidenSwizzleStores{"widen_swizzle_stores", widen_swizzle_stores,
                                          "Turns a store to a swizzle into a store of the whole vector."};

}  // namespace refract::ir
