#pragma once

namespace refract::ir {

class Module;
struct Resource;
struct TexelFormat;

/// The format of a typed buffer's elements: the declared one, or 8 bits a channel for `unorm` and
/// `snorm`. Null if they are just its element type, tightly packed.
const TexelFormat* typed_buffer_format(Module& module, const Resource& resource);

/// The same, but null also for a format that is just the element type, and for any other resource.
const TexelFormat* packed_format(Module& module, const Resource& resource);

/// Makes each typed buffer whose format is not its element type hold words, and converts in the shader.
///
/// Before:
///   @Colors: typed_buffer<f32x4>, in rgba8unorm
///   %color = load (access (buffer_data @Colors), %i)
/// After:
///   @Colors: typed_buffer<u32>
///   %color = call unpack_rgba8unorm, (load (access (buffer_data @Colors), %i))
///
/// Requires: every buffer operand is a global. `lower_buffers` runs this.
/// Ensures:  each typed buffer that is left holds its element type, tightly packed.
///
/// As on Direct3D, stores clamp to the format's range, and a missing channel reads as 0, or 1 for alpha.
void unpack_typed_buffers(Module& module);

}  // namespace refract::ir
