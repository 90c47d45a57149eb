#include "ir/resource.h"

#include "ir/bindings.h"

namespace refract::ir {
namespace {

Global* add_resource_global(Module& module, const Resource& resource, Name name) {
  require_slot(module, resource);
  Global* global = module.add_global(Space::Resource, resource.type, name, resource.loc);
  global->resource = module.arena.make<Resource>(resource);
  return global;
}

}  // namespace

string_view name_of(ResourceRole role) {
  switch (role) {
    case ResourceRole::Resource: return "resource";
    case ResourceRole::Counter: return "counter";
    case ResourceRole::PushConstants: return "push-constants";
    case ResourceRole::TextureSize: return "texture-size";
    case ResourceRole::NonFilteringSampler: return "non-filtering-sampler";
  }
  return {};
}

const Type* innermost_element(const Type* type) {
  while (type->is(TypeKind::Array)) type = type->element;
  return type;
}

Global* add_companion(Module& module, const Resource& owner, ResourceRole role, const Type* type, Name name) {
  Resource companion = owner;
  companion.type = type;
  companion.role = role;
  companion.image_format = {};
  companion.texture_use = {};
  companion.slot =
      module.bindings->take_added(*owner.declaration, role, owner.element == kUnset ? 0 : owner.element);
  return add_resource_global(module, companion, name);
}

Global* add_element(Module& module, Global* array, u32 element) {
  Resource part = *array->resource;
  part.type = innermost_element(part.type);
  part.element = element;
  if (element > 0) part.slot = module.bindings->take_added(*part.declaration, part.role, element - 1);
  return add_resource_global(module, part, module.name(format(module.arena, "{}_{}", array->name, element)));
}

}  // namespace refract::ir
