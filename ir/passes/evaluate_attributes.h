#pragma once

#include "ir/passes/pass_list.h"

namespace refract::ir {

/// Whether a vertex shader must say `centroid` wherever its pixel shader does.
enum class Qualifiers : u8 { MayDiffer, MustMatch };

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
/// A `sample` input's plane starts from its sample. Where a `centroid` input was taken is the driver's
/// choice, so it is declared at the centre instead, and its loads evaluate it at the centroid.
///
/// Requires: `link_stages`, `splice_entry_bodies` and `check_stage_operations`.
/// Ensures:  no `Interpolate`. One whose operand is not made of inputs is an error.
void evaluate_attributes(Module& module, Qualifiers qualifiers);

inline constexpr Pass kEvaluateAttributes{
    "evaluate_attributes", [](Module& module) { evaluate_attributes(module, Qualifiers::MayDiffer); },
    "Interpolates inputs at samples and centroids, from derivatives."};

}  // namespace refract::ir
