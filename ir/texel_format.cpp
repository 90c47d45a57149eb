#include "ir/texel_format.h"

#include "ir/options.h"
#include "ir/resource.h"

namespace refract::ir {

namespace {

constexpr Error<2> kUnknownFormat{"unknown-image-format", "'{}', given to '{}', is not an image format"};
constexpr Error<3> kFormatMismatch{"image-format-mismatch",
                                   "format '{}' cannot hold the {} elements of '{}'"};

using enum ChannelKind;

constexpr TexelFormat kFormats[] = {
    {"r32float", "r32f", Float, {32}},
    {"rg32float", "rg32f", Float, {32, 32}},
    {"rgba32float", "rgba32f", Float, {32, 32, 32, 32}},
    {"r16float", "r16f", Float, {16}},
    {"rg16float", "rg16f", Float, {16, 16}},
    {"rgba16float", "rgba16f", Float, {16, 16, 16, 16}},
    {"rg11b10ufloat", "r11f_g11f_b10f", Float, {11, 11, 10}},
    {"r8unorm", "r8", Unorm, {8}},
    {"rg8unorm", "rg8", Unorm, {8, 8}},
    {"rgba8unorm", "rgba8", Unorm, {8, 8, 8, 8}},
    {"r16unorm", "r16", Unorm, {16}},
    {"rg16unorm", "rg16", Unorm, {16, 16}},
    {"rgba16unorm", "rgba16", Unorm, {16, 16, 16, 16}},
    {"rgb10a2unorm", "rgb10_a2", Unorm, {10, 10, 10, 2}},
    {"r8snorm", "r8_snorm", Snorm, {8}},
    {"rg8snorm", "rg8_snorm", Snorm, {8, 8}},
    {"rgba8snorm", "rgba8_snorm", Snorm, {8, 8, 8, 8}},
    {"r16snorm", "r16_snorm", Snorm, {16}},
    {"rg16snorm", "rg16_snorm", Snorm, {16, 16}},
    {"rgba16snorm", "rgba16_snorm", Snorm, {16, 16, 16, 16}},
    {"r32uint", "r32ui", Uint, {32}},
    {"rg32uint", "rg32ui", Uint, {32, 32}},
    {"rgba32uint", "rgba32ui", Uint, {32, 32, 32, 32}},
    {"r16uint", "r16ui", Uint, {16}},
    {"rg16uint", "rg16ui", Uint, {16, 16}},
    {"rgba16uint", "rgba16ui", Uint, {16, 16, 16, 16}},
    {"r8uint", "r8ui", Uint, {8}},
    {"rg8uint", "rg8ui", Uint, {8, 8}},
    {"rgba8uint", "rgba8ui", Uint, {8, 8, 8, 8}},
    {"rgb10a2uint", "rgb10_a2ui", Uint, {10, 10, 10, 2}},
    {"", "r64ui", Uint, {64}},
    {"r32sint", "r32i", Sint, {32}},
    {"rg32sint", "rg32i", Sint, {32, 32}},
    {"rgba32sint", "rgba32i", Sint, {32, 32, 32, 32}},
    {"r16sint", "r16i", Sint, {16}},
    {"rg16sint", "rg16i", Sint, {16, 16}},
    {"rgba16sint", "rgba16i", Sint, {16, 16, 16, 16}},
    {"r8sint", "r8i", Sint, {8}},
    {"rg8sint", "rg8i", Sint, {8, 8}},
    {"rgba8sint", "rgba8i", Sint, {8, 8, 8, 8}},
    {"", "r64i", Sint, {64}},
};

/// DXC drops the underscores from GLSL's names, and has two spellings of its own.
bool is_spelled(const TexelFormat& format, string_view spelling) {
  if (spelling == format.name || spelling == format.qualifier) return true;
  if (spelling == "r11g11b10f") return format.bits[0] == 11;
  for (const char c : format.qualifier) {
    if (c == '_') continue;
    if (!spelling.starts_with(c)) return false;
    spelling.remove_prefix(1);
  }
  return spelling.empty();
}

ChannelKind kind_of(const Type* texture) {
  if (texture->shape.normalization == Normalization::Unorm) return Unorm;
  if (texture->shape.normalization == Normalization::Snorm) return Snorm;
  const Scalar scalar = texel_scalar(texture);
  return scalar == Scalar::F32 ? Float : scalar == Scalar::I32 ? Sint : Uint;
}

/// A buffer's integers are converted in the shader, so their sign may differ; a texture's are not.
bool can_hold(const TexelFormat& format, const Type* resource, Scalar element) {
  if (format.name.empty()) return size_of(element) == 8;
  if (!resource->is(TypeKind::Texture))
    return element == Scalar::F64 || format.is_integer() != is_float(element);
  return format.is_integer() ? format.kind == kind_of(resource) : texel_scalar(resource) == Scalar::F32;
}

}  // namespace

const TexelFormat* find_texel_format(string_view spelling) {
  for (const TexelFormat& format : kFormats) {
    if (!spelling.empty() && is_spelled(format, spelling)) return &format;
  }
  return nullptr;
}

const TexelFormat* declared_format(Module& module, const Resource& resource, const Type* element) {
  string_view spelling = resource.image_format;
  for (const ImageFormat& option : module.options.image_formats) {
    if (resource.name == option.name) spelling = option.format;
  }
  if (spelling.empty() || spelling == "unknown") return nullptr;

  Diagnostics& diagnostics = module.context.diagnostics;
  const TexelFormat* format = find_texel_format(spelling);
  if (!format) {
    Suggestion suggestion(spelling);
    for (const TexelFormat& known : kFormats) {
      suggestion.consider(known.name);
      suggestion.consider(known.qualifier);
    }
    Diagnostic& error = diagnostics.report(resource.loc, kUnknownFormat, spelling, resource.name);
    if (!suggestion.best().empty()) error.note({}, "did you mean '{}'?", suggestion.best());
    return nullptr;
  }
  if (!can_hold(*format, innermost_element(resource.type), element->scalar)) {
    diagnostics.report(resource.loc, kFormatMismatch, spelling,
                       is_float(element->scalar)    ? "floating-point"
                       : is_signed(element->scalar) ? "signed"
                                                    : "unsigned",
                       resource.name);
    return nullptr;
  }
  return format;
}

bool is_tier2_read_write_format(const TexelFormat& format) {
  if (format.channels() != 1 && format.channels() != 4) return false;
  if (format.kind == ChannelKind::Snorm) return false;
  return format.bits[0] == 8 ||
         (format.kind != ChannelKind::Unorm && (format.bits[0] == 16 || format.bits[0] == 32));
}

const TexelFormat* implied_format(const Type* texture) {
  const ChannelKind kind = kind_of(texture);
  const u32 size = size_of(texture->element->scalar);
  const u32 bits = kind == Unorm || kind == Snorm ? 8 : size == 2 ? 16 : 32;
  const u32 used = texture->element->count * (size == 8 ? 2 : 1);
  const u32 channels = used > 2 ? 4 : used;
  for (const TexelFormat& format : kFormats) {
    if (format.kind == kind && format.bits[0] == bits && format.channels() == channels) return &format;
  }
  return nullptr;
}

Scalar texel_scalar(const Type* texture) {
  const Scalar declared = texture->element->scalar;
  if (size_of(declared) == 8) return Scalar::U32;
  return is_float(declared) ? Scalar::F32 : is_signed(declared) ? Scalar::I32 : Scalar::U32;
}

}  // namespace refract::ir
