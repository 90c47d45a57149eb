#pragma once

#include "ir/passes/pass_list.h"

namespace refract::ir {

/// Makes up the differences between `SV_Position` and the position that every target has.
///
/// Before:
///   vertex: store @position, %p
///   pixel:  %p = load @position
/// After:
///   vertex, under -fvk-invert-y: store @position, (construct %p.x, -%p.y, %p.zw)
///   pixel, if `w` may be read:   %p = construct %raw.xyz, 1 / %raw.w
///
/// Requires: nothing.
/// Ensures:  every vertex shader has a position, zero if it declared none. A pixel shader's position
///           input holds the reciprocal of the clip-space w.
void adjust_position(Module& module);

inline constexpr Pass kAdjustPosition{
    "adjust_position", adjust_position,
    "Supplies a missing position, inverts y on request, and undoes the reciprocal in a pixel's w."};

}  // namespace refract::ir
