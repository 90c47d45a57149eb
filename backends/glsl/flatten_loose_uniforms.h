#pragma once

namespace refract::ir {
class Module;
}

namespace refract::glsl {

/// Makes each member of a constant buffer a plain uniform, under `--loose-uniforms` or
/// `[[refract::loose_uniforms]]`.
///
/// Before:
///   %tint = load (access (buffer_data @Material), 1)
/// After:
///   %tint = load @tint
///
/// Requires: `legalize_resources`.
/// Ensures:  those buffers are unused. A column-major matrix is declared with HLSL's columns as
///           GLSL's, so the host uploads the same floats as it would to a block.
void flatten_loose_uniforms(ir::Module& module);

}  // namespace refract::glsl
