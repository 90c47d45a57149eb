#pragma once

#include "ir/passes/pass_list.h"

namespace refract::ir {

/// Reduces clip and cull distances to one array of clip distances and ordinary varyings.
///
/// Before:
///   vertex: store @clip0, %planes; store @cull0, %far      pixel: %d = load @clip0
/// After:
///   vertex: store @clip_distances, (construct %planes.x, %planes.y); store @clip0, %planes
///           store @cull0_is_kept, (select (less %far, 0), 0, 1)
///   pixel:  if (equal (load @cull0_is_kept), 0) { discard }; %d = load @clip0
///
/// Requires: `link_stages`.
/// Ensures:  the only distance left is a vertex output that holds an array of `f32`. A distance that a
///           pixel shader may read is also a varying, at a location after all the declared ones.
///
/// A primitive is culled when a distance is negative at all its vertices, and only then does the flag
/// interpolate to zero. That takes both stages, so a cull distance without a pixel shader is an error.
void lower_distances(Module& module);

inline constexpr Pass kLowerDistances{"lower_distances", lower_distances,
                                      "Gathers clip distances into an array, and culls in the pixel shader."};

}  // namespace refract::ir
