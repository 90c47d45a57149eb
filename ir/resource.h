#pragma once

#include "ir/texture_use.h"
#include "ir/type.h"

namespace refract::ir {

class Builder;
class Module;
struct Global;
struct Value;

/// What the host binds.
enum class ResourceRole : u8 {
  Resource,
  Counter,
  PushConstants,
  TextureSize,          // Of a texture that is lowered to a buffer.
  NonFilteringSampler,  // A sampler's twin, for textures that cannot be filtered.
  SamplerState,         // A sampler's settings, for lookups that the shader filters.
  DrawParameters,       // What the target does not tell a shader about the draw.
};

/// Whether it accompanies the resource of the same name.
constexpr bool is_companion(ResourceRole role) {
  return role != ResourceRole::Resource && role != ResourceRole::PushConstants &&
         role != ResourceRole::DrawParameters;
}

/// As reflection spells it.
string_view name_of(ResourceRole role);

/// WebGPU's `@group` and `@binding`.
struct Slot {
  u32 group = kUnset;
  u32 binding = kUnset;
};

/// How the source declares a resource, and what passes learn of it.
struct Resource {
  Name name;  // As reflection gives it: a cbuffer's own name, `$Globals`, or `outer.member`.
  Loc loc;
  const Type* type = nullptr;  // As declared, arrays included; an element has the element's type.
  ResourceRole role = ResourceRole::Resource;
  char register_class = 0;      // b, t, s or u
  u32 register_index = kUnset;  // `assign_bindings` allocates those that are left out.
  u32 register_space = 0;
  u32 vk_binding = kUnset;
  u32 vk_set = 0;
  u32 vk_counter_binding = kUnset;
  string_view image_format;  // As written in `[[vk::image_format]]`.
  bool is_loose_globals = false;
  bool is_append_or_consume = false;
  bool is_globally_coherent = false;
  bool is_host_owned = false;
  bool has_loose_uniforms = false;  // From `[[refract::loose_uniforms]]`.

  // From `assign_bindings`.
  Slot slot;
  u32 length = 1;  // Of an array, all dimensions flattened; zero if nothing bounds it.
  /// What the source declares: this, or what this is an element or a companion of.
  Resource* declaration = nullptr;

  // From `legalize_resources`.
  u32 element = kUnset;     // Flattened.
  bool is_layered = false;  // An array of textures that is bound as the layers of one.

  bool is_bound_read_only = false;  // Though its type is writable.
  TextureUse texture_use;
};

/// What is left of `type` without its array dimensions.
const Type* innermost_element(const Type* type);

inline bool has_multisampled_layers(const Type* type) {
  return type->is(TypeKind::Texture) && type->shape.is_multisampled && type->shape.is_arrayed;
}

/// Whether shaders may write to it.
inline bool is_writable(const Resource& resource) {
  if (resource.is_bound_read_only) return false;
  return resource.role == ResourceRole::Counter || innermost_element(resource.type)->shape.is_writable;
}

/// A new resource global of type `type`, which the host binds along with `owner`. Its slot comes
/// after the declared ones, and is the same for the same owner and role in every entry point.
Global* add_companion(Module& module, const Resource& owner, ResourceRole role, const Type* type, Name name);

/// A constant buffer that holds a struct of 32-bit scalars: floats where `floats` has the member's bit,
/// and else `u32`s.
const Type* buffer_of_words(Module& module, string_view name, List<string_view> members, u32 floats = 0);

/// Loads one member of a constant buffer.
Value* load_member(Builder& builder, Global* buffer, u32 member);

/// A new resource global of type `type`, which accompanies nothing. It comes last in the first group.
Global* add_resource(Module& module, ResourceRole role, const Type* type, Name name, Loc loc);

/// A new resource global for one element, by flattened index, of a declared array.
Global* add_element(Module& module, Global* array, u32 element);

}  // namespace refract::ir
