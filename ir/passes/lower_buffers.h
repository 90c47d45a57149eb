#pragma once

namespace refract::ir {

class Module;
struct MemoryRules;

/// Makes each buffer a variable whose type, as the target lays it out, has the buffer's bytes.
///
/// Before:
///   @Lights: structured_buffer<struct Light { color: f32x3, is_on: bool }>
///   %on = load (access (access (buffer_data @Lights), %i), 1)
/// After:
///   @Lights: storage array<struct LightStorage { color: f32x3, is_on: u32 }>
///   %on = call load_Lights_is_on, %i      // Zero when %i is past the end.
///
/// Requires: `legalize_resources`. Runs before any scalar type is emulated.
/// Ensures:  no buffer types, and no `BufferData`, `BufferAt`, `BufferLength` or counter operations.
///           Each buffer's global keeps its `resource`. A constant buffer is a `Uniform` struct, a
///           table is a `Storage` struct, and the rest are `Storage` unbounded arrays, but for a
///           counter, which is one word. They hold only scalars that `rules` allows, and atomics
///           on them are as `lower_atomics` describes. An array of buffers that was kept whole, which may
///           have neither counters nor a format, is an array of those.
///
/// Narrow and wide scalars that the target lacks come from words by `Convert`, `F16ToF32` and
/// `Bitcast` (of two u32s), and go back the same way.
void lower_buffers(Module& module, const MemoryRules& rules);

}  // namespace refract::ir
