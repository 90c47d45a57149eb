#include "backends/glsl/binding_numbers.h"

#include "ir/bindings.h"
#include "ir/passes/shader_samplers.h"

namespace refract::glsl {

using namespace ir;

namespace {

enum BindingKind : u8 { kNone, kUniformBlock, kStorageBlock, kImage };

BindingKind binding_kind(const Resource& declaration) {
  const Type* type = innermost_element(declaration.type);
  if (type->is(TypeKind::Texture)) return type->shape.is_writable ? kImage : kNone;
  if (!type->is(TypeKind::Buffer)) return kNone;
  return type->shape.buffer == BufferKind::Constant ? kUniformBlock : kStorageBlock;
}

bool may_have_counter(const Resource& declaration) {
  const Type* type = innermost_element(declaration.type);
  return type->is(TypeKind::Buffer) && type->shape.buffer == BufferKind::Structured &&
         type->shape.is_writable;
}

}  // namespace

BindingNumbers::BindingNumbers(const Module& module) : earlier_(module.arena) {
  for (const Resource* resource : module.bindings->declared) {
    earlier_[resource] = all_;
    if (resource->role == ResourceRole::DrawParameters || is_shader_sampler(module, *resource)) {
      all_.by_kind[kUniformBlock].added += resource->length;
      continue;
    }
    Tally& tally = all_.by_kind[binding_kind(*resource)];
    tally.resources += max(resource->length, 1U);
    tally.added += may_have_counter(*resource) ? max(resource->length, 1U) : 0;
    tally.unbounded += resource->length == 0 ? 1 : 0;
  }
}

u32 BindingNumbers::of(const Resource& resource) const {
  const Resource& declaration = *resource.declaration;
  const BindingKind kind = binding_kind(resource.role == ResourceRole::SamplerState ? resource : declaration);
  const Tally earlier = earlier_.get(&declaration).by_kind[kind];
  const Tally all = all_.by_kind[kind];
  const bool is_added = is_companion(resource.role) || resource.role == ResourceRole::DrawParameters;
  const u32 element = resource.element == kUnset ? 0 : resource.element;
  if (declaration.length == 0 && element > 0) {
    const u32 place = (element - 1) * all.unbounded + earlier.unbounded;
    return all.resources + all.added + (all.added > 0 ? 2 * place : place) + (is_added ? 1 : 0);
  }
  return element + (is_added ? all.resources + earlier.added : earlier.resources);
}

}  // namespace refract::glsl
