#pragma once

namespace refract::ir {
class Module;
}

namespace refract::glsl {

/// Makes a uniform for each texture and sampler that are used together, and for each image.
///
/// Before:
///   %a = sample @map, @linear, %uv
///   %b = sample @map, @nearest, %uv
///   %size = texture_size @map
/// After:
///   %a = sample @map_linear, %uv
///   %b = sample @map_nearest, %uv
///   %size = texture_size @map_linear
///
/// Requires: `legalize_resources` and `infer_texture_use`; without compute shaders, no texture is written.
/// Ensures:  each texture operand is a global of `Program::textures`, and there are no sampler operands.
///           A kind of texture or an image format that the version lacks is an error.
void combine_samplers(ir::Module& module);

}  // namespace refract::glsl
