#pragma once

namespace refract::ir {
class Module;
}

namespace refract::glsl {

/// Turns texture operations into GLSL's functions.
///
/// Before:
///   %color = sample @maps_linear, %uv, layer %i, level %lod
/// After:
///   %color = textureLod(@maps_linear, (construct %uv, %i), %lod)
///
/// Requires: `emulate_lookups` and `combine_samplers`.
/// Ensures:  no texture operations. A count of levels or samples that the version cannot query comes
///           from a uniform.
void legalize_textures(ir::Module& module);

}  // namespace refract::glsl
