#pragma once

namespace refract::ir {

class Module;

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

}  // namespace refract::ir
