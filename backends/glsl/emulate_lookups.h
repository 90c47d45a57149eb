#pragma once

namespace refract::ir {
class Module;
}

namespace refract::glsl {

/// Rewrites the lookups that GLSL has no function for in terms of those that it has.
///
/// Before:
///   %reds = gather @map, @smp, %uv
///   %lit = sample_compare @cascades, @less, %uv, layer %i, %z, level 0.0
/// After, the first only where there are no compute shaders:
///   %reds = construct (sample @map, @smp, %corner + ..., level 0.0).x, ...
///   %lit = sample_compare @cascades, @less, %uv, layer %i, %z, ddx 0.0, ddy 0.0
///
/// Requires: `emulate_textures`.
/// Ensures:  a comparison on an array of 2D textures has gradients, or no level, bias or offset. One on
///           a single cube has no level.
void emulate_lookups(ir::Module& module);

}  // namespace refract::glsl
