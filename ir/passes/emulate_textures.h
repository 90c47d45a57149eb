#pragma once

namespace refract::ir {

class Module;

/// Which of Direct3D's ways to sample a target has of its own.
struct TextureSupport {
  bool has_variable_offsets = false;         // On samples.
  bool has_variable_gather_offsets = false;  // On gathers, from -32 to 31.
  bool has_level_clamp = false;
  bool has_level_query = false;
  /// Comparisons with a bias, gradients or a level other than zero.
  bool has_compare_levels = false;
  /// A depth texture samples like any other. Without this, it takes only an explicit level.
  bool has_depth_gradients = false;
  bool has_integer_samples = false;
};

/// Rewrites the ways to sample that a target lacks in terms of those that it has.
///
/// Before:
///   %color = sample @map, @smp, %uv, min_level %floor
/// After:
///   %lod = call @level_of_detail, (ddx %uv), (ddy %uv), (texture_size @map)
///   %color = sample @map, @smp, %uv, level (max %lod, %floor)
///
/// Requires: `infer_texture_use`, and `flatten_1d_textures` unless the target has all of `support`.
/// Ensures:  only what `support` lists remains. A constant offset is a `Constant` from -8 to 7, and
///           a `GatherCompare` takes the red channel.
///
/// What the target's samplers cannot do at all, `ShaderSamplers` do. Any other level that is computed
/// here cannot see the sampler's anisotropy.
void emulate_textures(Module& module, const TextureSupport& support);

}  // namespace refract::ir
