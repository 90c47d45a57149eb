#pragma once

namespace refract::ir {
class Module;
}

namespace refract::wgsl {

/// WGSL can neither sample a cube of integers nor load from one, so one that is sampled becomes an array of
/// its faces.
///
/// Before:
///   %id = sample @cube, @nearest, %direction, level %level
/// After:
///   %texel = call @cube_texel, %direction, (texture_size @cube, level %level)
///   %id = texture_load @cube, %texel.xy, layer %texel.z, level %level
///
/// Requires: `emulate_textures`, which leaves each such sample a whole level that exists.
/// Ensures:  no `Sample` gives integers.
void unfold_integer_cubes(ir::Module& module);

}  // namespace refract::wgsl
