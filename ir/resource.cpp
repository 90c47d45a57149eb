#include "ir/resource.h"

#include "ir/bindings.h"
#include "ir/builder.h"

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
    case ResourceRole::SamplerState: return "sampler-state";
    case ResourceRole::DrawParameters: return "draw-parameters";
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

const Type* buffer_of_words(Module& module, string_view name, List<string_view> members, u32 floats) {
  Types& types = module.types;
  const std::span<Member> words = module.arena.array<Member>(members.size());
  for (u32 i = 0; i < members.count(); ++i)
    words[i] = {.name = module.name(members[i]), .type = floats >> i & 1 ? types.float32() : types.uint32()};
  return types.resource(TypeKind::Buffer, {}, types.structure(module.name(name), words));
}

Value* load_member(Builder& builder, Global* buffer, u32 member) {
  Value* data = builder.add(Op::BufferData, builder.types.pointer(buffer->type->element), {buffer});
  return builder.load(builder.access(data, member));
}

Global* add_resource(Module& module, ResourceRole role, const Type* type, Name name, Loc loc) {
  Bindings& bindings = *module.bindings;
  const Slot slot = bindings.take_from({0, bindings.end_of(0)});
  Global* global =
      add_resource_global(module, {.name = name, .loc = loc, .type = type, .role = role, .slot = slot}, name);
  global->resource->declaration = bindings.declared.push(global->resource);
  return global;
}

Global* add_element(Module& module, Global* array, u32 element) {
  Resource part = *array->resource;
  part.type = innermost_element(part.type);
  part.element = element;
  if (element > 0) part.slot = module.bindings->take_added(*part.declaration, part.role, element - 1);
  return add_resource_global(module, part, module.name(format(module.arena, "{}_{}", array->name, element)));
}

}  // namespace refract::ir
