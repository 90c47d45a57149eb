#pragma once

#include "ir/type.h"

namespace refract::ir {

enum class ResourceRole : u8 { Resource, Counter, PushConstants };

/// How the source declares a resource, and what passes learn of it.
struct Resource {
  Name name;  // As reflection gives it: a cbuffer's own name, `$Globals`, or `outer.member`.
  Loc loc;
  const Type* type = nullptr;  // As declared, arrays included.
  ResourceRole role = ResourceRole::Resource;
  char register_class = 0;  // b, t, s or u
  u32 register_index = kUnset;
  u32 register_space = 0;
  u32 vk_binding = kUnset;
  u32 vk_set = 0;
  u32 vk_counter_binding = kUnset;
  string_view image_format;  // As written in `[[vk::image_format]]`.
  bool is_loose_globals = false;
  bool is_append_or_consume = false;
  bool is_globally_coherent = false;
};

}  // namespace refract::ir
