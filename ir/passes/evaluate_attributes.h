#pragma once

#include "ir/passes/pass_list.h"

namespace refract::ir {

/// Works out a pixel input's value away from the pixel's centre. An input over the clip-space w is
/// linear on the screen, so derivatives give it exactly. They are taken at the top of the entry
/// point, where the whole quad runs.
///
/// Before:
///   %shifted = interpolate (load @uv), %offset
/// After:
///   entry: store @uv_plane, (call @plane_of, (load @uv), 1 / (load @position).w)
///   %shifted = call @point_on_plane, (load @uv_plane), %offset
///
/// Requires: `splice_entry_bodies` and `check_stage_operations`.
/// Ensures:  no `Interpolate`. One whose operand is not made of inputs is an error.
void evaluate_attributes(Module& module);

inline constexpr Pass kEvaluateAttributes{"evaluate_attributes", evaluate_attributes,
                                          "Interpolates inputs at samples and centroids, from derivatives."};

}  // namespace refract::ir
