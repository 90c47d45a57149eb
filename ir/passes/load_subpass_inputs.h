#pragma once

#include "ir/passes/pass_list.h"

namespace refract::ir {

/// Reads each subpass input as a texture of the render target's size.
///
/// Before:
///   %albedo = texture_load @Albedo
/// After:
///   entry: store @pixel, (convert u32x2 (load @position).xy)
///   %albedo = texture_load @Albedo, coords: (load @pixel)
///
/// Requires: `check_stage_operations`.
/// Ensures:  every `TextureLoad` has coordinates.
void load_subpass_inputs(Module& module);

inline constexpr Pass kLoadSubpassInputs{"load_subpass_inputs", load_subpass_inputs,
                                         "Reads a subpass input at the pixel's own position."};

}  // namespace refract::ir
