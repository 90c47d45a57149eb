#pragma once

#include "ir/passes/pass_list.h"

namespace refract::ir {

/// Gives stage variables their locations, and makes the stages of one module agree.
///
/// Before:
///   vertex outputs: f32x3 NORMAL0, f32x4 TEXCOORD0      pixel inputs: flat f32x2 TEXCOORD0
/// After:
///   vertex outputs: f32x3 NORMAL0 at 0, flat f32x4 TEXCOORD0 at 1
///   pixel inputs:   flat f32x4 TEXCOORD0 at 1, of which the shader reads `.xy`
///
/// Requires: stage variables are as lowering left them.
/// Ensures:  every variable that is not a system value has a location, and so has every render
///           target. `EntryPoint::signature` keeps them for reflection.
void link_stages(Module& module);

inline constexpr Pass kLinkStages{"link_stages", link_stages,
                                  "Gives stage variables locations, and links the stages by semantic."};

}  // namespace refract::ir
