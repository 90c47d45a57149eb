#pragma once

namespace refract::ir {
class Module;
}

namespace refract::glsl {

/// Replaces stage variables with GLSL's built-ins and with variables that are named by semantic,
/// and moves clip space, window space and derivatives from Direct3D's conventions to OpenGL's.
///
/// Before:
///   store @position, %p
///   store @uv, %uv
/// After:
///   store @gl_Position, (call @to_gl_clip_space, %p)
///   store @v_TEXCOORD0, %uv
///
/// Requires: `link_stages` and `adjust_position`; only 32-bit scalars. No later pass adds a `Ddy`
///           whose sign matters.
/// Ensures:  each input and output has the type that GLSL declares it with, and a pixel shader has no
///           unused input. What the version lacks is an error.
void legalize_stage_variables(ir::Module& module);

}  // namespace refract::glsl
