#include "driver/run_textures.h"

#include "ir/number.h"
#include "ir/resource.h"

namespace refract {

using namespace ir;

namespace {

using Kind = JsonValue::Kind;

/// Direct3D's limits, which keep a count of texels far within 64 bits.
constexpr u32 kMaxExtent = 16384;
constexpr u32 kMaxLevels = 15;
constexpr u32 kMaxSamples = 32;

bool read_count(Module& module, const JsonValue& json, u32 most, u32& count) {
  u64 number = 0;
  const bool fits =
      parse_scalar(module.arena, Scalar::U32, json.text, number) && number >= 1 && number <= most;
  count = static_cast<u32>(number);
  return fits || reject(module, json, format(module.arena, "a count from 1 to {}", most));
}

/// Gives the position of the word that `json` is.
bool read_choice(Module& module, const JsonValue& json, List<string_view> words, u8& choice) {
  Text wanted(module.arena);
  for (choice = 0; choice < words.count(); ++choice) {
    if (json.text == words[choice]) return true;
    wanted << (choice == 0 ? "one of '" : ", '") << words[choice] << '\'';
  }
  return reject(module, json, wanted.view());
}

bool read_member(Module& module, const JsonValue& item, const Type* type, Texture& texture) {
  if (item.key == "mipLevelCount") return read_count(module, item, kMaxLevels, texture.levels);
  if (item.key == "sampleCount") return read_count(module, item, kMaxSamples, texture.samples);
  if (item.key == "format") {
    texture.format = find_texel_format(item.text);
    return (texture.format && !texture.format->name.empty() &&
            scalar_of(*texture.format) == texel_scalar(type)) ||
           reject(module, item, "a texel format that holds this texture's elements");
  }
  if (item.key != "size")
    return item.key == "texels" ||
           reject(module, item, "'size', 'texels', 'format', 'mipLevelCount' or 'sampleCount'");
  if (item.kind != Kind::Array || item.items.size() > 3)
    return reject(module, item, "an array of up to 3 counts");
  for (u32 axis = 0; axis < item.items.size(); ++axis) {
    if (!read_count(module, item.items[axis], kMaxExtent, texture.size[axis])) return false;
  }
  return true;
}

const Type* type_of_texel(Module& module, const Texture& texture) {
  return module.types.vector(scalar_of(*texture.format), texture.format->channels());
}

}  // namespace

bool read_texture(Module& module, const JsonValue& json, const Resource& resource, Texture& texture) {
  if (!json.find("size")) return reject(module, json, "an object with a 'size'");
  const Type* type = innermost_element(resource.type);
  texture.is_volume = type->shape.dimension == Dimension::D3;
  texture.format = declared_format(module, resource, type->element);
  // A 64-bit component is two channels.
  if (!texture.format || texture.format->name.empty()) texture.format = implied_format(type);
  for (const JsonValue& item : json.items) {
    if (!read_member(module, item, type, texture)) return false;
  }
  if (type->shape.dimension == Dimension::Cube && texture.size[2] % 6 != 0)
    return reject(module, *json.find("size"), "six layers for each cube");
  return texture.format || reject(module, json, "a 'format'");
}

bool read_texels(Module& module, Memory& memory, const JsonValue& json, const Texture& texture) {
  const u64 count = texture.start_of(texture.levels);
  if (json.kind != Kind::Array || json.items.size() != count)
    return reject(module, json,
                  format(module.arena, "an array of {} texels, or a string of their bytes", count));
  for (size_t i = 0; i < count; ++i) {
    Cell texel[4];
    if (!read_value(module, memory, json.items[i], type_of_texel(module, texture), texel)) return false;
    encode_texel(*texture.format, texel, &texture.bytes[i * texture.format->bytes()]);
  }
  return true;
}

void write_texels(Module& module, Memory& memory, Json& json, const Texture& texture) {
  json.begin_array(texture.format->channels() == 1 ? Json::kOneLine : Json::kLines);
  for (size_t at = 0; at < texture.bytes.size(); at += texture.format->bytes()) {
    Cell texel[4];
    decode_texel(*texture.format, &texture.bytes[at], texel);
    write_value(memory, json, type_of_texel(module, texture), texel);
  }
  json.end();
}

bool read_sampler(Module& module, const JsonValue& json, Sampler& sampler) {
  if (json.kind != Kind::Object) return reject(module, json, "an object");
  for (const JsonValue& item : json.items) {
    u8 key = 0;
    const bool is_read = read_choice(module, {.loc = item.loc, .text = item.key},
                                     {"magFilter", "minFilter", "mipmapFilter", "addressModeU",
                                      "addressModeV", "addressModeW", "compare"},
                                     key) &&
                         (key < 3   ? read_choice(module, item, {"nearest", "linear"}, sampler.is_linear[key])
                          : key < 6 ? read_choice(module, item, {"clamp-to-edge", "repeat", "mirror-repeat"},
                                                  sampler.address[key - 3])
                                    : read_choice(module, item,
                                                  {"never", "less", "equal", "less-equal", "greater",
                                                   "not-equal", "greater-equal", "always"},
                                                  sampler.comparison));
    if (!is_read) return false;
  }
  return true;
}

}  // namespace refract
