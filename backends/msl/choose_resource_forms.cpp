#include "backends/msl/choose_resource_forms.h"

#include "backends/msl/program.h"
#include "ir/passes/legalize_resources.h"
#include "ir/passes/textures_to_buffers.h"
#include "ir/passes/unpack_typed_buffers.h"
#include "ir/texel_format.h"

namespace refract::msl {

using namespace ir;

namespace {

constexpr Warning<1> kCoherentTexture{
    "coherent-texture",
    "'{}' is kept in a buffer, since this version of Metal has no globallycoherent textures"};

bool allows(const Module& module, const TextureUse& use) {
  if (use.format->name.empty()) return false;
  if (use.has_atomics) {
    return module.options.msl_version >= kHasTextureAtomics && use.format->is_integer() &&
           use.format->bits[0] == 32 && use.format->channels() == 1;
  }
  return !(use.is_read && use.is_written) || is_tier2_read_write_format(*use.format);
}

bool can_index(Module& module, const Resource& array, const ArrayUse& use) {
  const Type* element = innermost_element(array.type);
  if (array.length > kTableSizes[static_cast<u8>(table_of(element))]) return false;
  if (element->is(TypeKind::Buffer)) {
    return use.reaches_any_element && !use.has_counters &&
           (element->shape.buffer != BufferKind::Typed || !typed_buffer_format(module, array));
  }
  if (!element->shape.is_writable) return true;
  if (!use.reaches_any_element) return false;
  TextureUse texels = use.texels;
  texels.format = declared_format(module, array, element->element);
  if (!texels.format) texels.format = implied_format(element);
  return can_be_texture(module, array, texels);
}

}  // namespace

void legalize_resource_arrays(Module& module) {
  legalize_resources_keeping_arrays(
      module, [&](const Resource& array, const ArrayUse& use) { return can_index(module, array, use); });
}

void keep_textures_in_buffers(Module& module) {
  textures_to_buffers(module, [&](const Resource& texture) {
    if (can_be_texture(module, texture, texture.texture_use)) return true;
    if (allows(module, texture.texture_use)) {
      module.context.diagnostics.report(texture.loc, kCoherentTexture, texture.name)
          .note({}, "with --msl-version 3.2 it stays a texture");
    }
    return false;
  });
}

bool can_be_texture(const Module& module, const Resource& resource, TextureUse use) {
  use.has_atomics |= is_shared_by_atomics(module, resource, use);
  return allows(module, use);
}

bool is_shared_by_atomics(const Module& module, const Resource& resource, const TextureUse& use) {
  return resource.is_globally_coherent && use.is_read && use.is_written &&
         module.options.msl_version < kHasMemoryModel;
}

}  // namespace refract::msl
