#pragma once

namespace refract::ir {
class Module;
}

namespace refract::glsl {

/// Makes a compute shader a fragment shader, on a version that has none. The host draws once for each
/// output. Each pixel runs the thread that owns it, and keeps the word or texel that is its own.
///
/// Before:
///   %id = load @dispatch_thread_id
///   store (access @Out, %i), %word
/// After:
///   %own = gl_FragCoord.y * @refract_output_width + gl_FragCoord.x
///   %id = construct %own / words_per_thread, 0, 0
///   if %i == %own { store @result, %word; store @has_result, true }
///   ...
///   if not (load @has_result) { discard }
///
/// Requires: `check_writes` and `lower_buffers`; texture accesses are not yet guarded.
/// Ensures:  no buffer or texture is written. One that is read as well holds what it did before the dispatch.
void draw_kernel(ir::Module& module);

}  // namespace refract::glsl
