#pragma once

#include "ir/ir.h"

namespace refract::ir {

enum class ChannelKind : u8 { Float, Unorm, Snorm, Uint, Sint };

/// How the texels of a storage texture, or the elements of a typed buffer, lie in memory.
struct TexelFormat {
  string_view name;       // WebGPU's, which reflection gives. Empty for the 64-bit formats.
  string_view qualifier;  // GLSL's, which `[[vk::image_format]]` takes too.
  ChannelKind kind = ChannelKind::Float;
  u8 bits[4] = {};  // Of each channel, red lowest; zero for one that it lacks.

  constexpr u32 channels() const { return bits[3] ? 4 : bits[2] ? 3 : bits[1] ? 2 : 1; }
  constexpr u32 bytes() const { return (bits[0] + bits[1] + bits[2] + bits[3]) / 8U; }
  constexpr bool is_integer() const { return kind == ChannelKind::Uint || kind == ChannelKind::Sint; }
};

/// By either spelling; null if there is none.
const TexelFormat* find_texel_format(string_view spelling);

/// What `--image-format` or else `[[vk::image_format]]` gives a resource that holds `element`s.
/// Null if neither does, or after reporting a format that is unknown or cannot hold them.
const TexelFormat* declared_format(Module& module, const Resource& resource, const Type* element);

/// Whether one shader may both read and write such a texture, at WebGPU's and Metal's second tier.
bool is_tier2_read_write_format(const TexelFormat& format);

/// The format of a storage texture that declares none. Three channels are widened to four.
const TexelFormat* implied_format(const Type* texture);

/// The scalar of the four-wide texels that operations on this texture take and give: `F32`, `I32`
/// or `U32`, whatever was declared. A 64-bit component is two `U32`s.
Scalar texel_scalar(const Type* texture);

}  // namespace refract::ir
