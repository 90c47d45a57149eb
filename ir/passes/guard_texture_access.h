#pragma once

#include "ir/ir.h"

namespace refract::ir {

/// Gives out-of-range texture accesses Direct3D's meaning, for targets that leave them open.
///
/// Before:
///   %texel = texture_load @map, %xy
///   texture_store @out, %xy, %texel
/// After:
///   %texel = call @load_map, %xy    // select (all (less %xy, texture_size @map)), (texture_load @map, %xy),
///   0 call @store_out, %xy, %texel    // if (all (less %xy, texture_size @out)) { texture_store ... }
///
/// Requires: an out-of-range load is harmless, whatever it gives.
/// Ensures:  out of range, a load gives zero, a store is dropped and a mip level has no size.
///           Under `--bounds unchecked` it does nothing.
void guard_texture_access(Module& module);

/// The same, for a target that defines some such accesses itself.
void guard_texture_access_where(Module& module, Callback<bool(const Inst*)> needs_guard);

}  // namespace refract::ir
