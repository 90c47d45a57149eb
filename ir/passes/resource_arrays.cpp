#include "ir/passes/resource_arrays.h"

#include "ir/options.h"
#include "ir/passes/infer_texture_use.h"
#include "ir/texture_call.h"

namespace refract::ir {
namespace {

constexpr Error<1> kUnboundedArray{
    "unbounded-array", "'{}' has no length, and this target binds a fixed number of its elements"};
constexpr Error<3> kArrayTooLong{"array-too-long",
                                 "a variable index into '{}' needs {} bindings, and a group has {}"};
constexpr Error<1> kNotLayerable{
    "not-layerable", "--layered-array needs an array of Texture2D or RWTexture2D, and '{}' is not one"};

bool is_layerable(const Type* type) {
  const Type* element = innermost_element(type);
  return type->is(TypeKind::Array) && element->is(TypeKind::Texture) &&
         element->shape.dimension == Dimension::D2 && !element->shape.is_arrayed &&
         !element->shape.is_multisampled;
}

}  // namespace

ResourceArrays::ResourceArrays(Module& module, ArrayFilter can_index)
    : module_(module), can_index_(can_index), elements_(module.arena), elements_in_order_(module.arena) {
  for (Resource* resource : module.bindings->declared) {
    if (!contains(module.options.layered_arrays, resource->name.text())) continue;
    resource->is_layered = is_layerable(resource->type);
    if (!resource->is_layered)
      module.context.diagnostics.report(resource->loc, kNotLayerable, resource->name);
  }
}

void ResourceArrays::note_use(Op op, List<Origin> origins) {
  u32 reached = 0;
  for (u32 i = 0; i < origins.count(); ++i) {
    const Global* global = origins[i].global;
    reached = i > 0 && origins[i - 1].global == global ? reached + 1 : 1;
    if (!global->type->is(TypeKind::Array)) continue;
    ArrayUse& use = uses_[global];
    use.reaches_any_element |= reached > 1 && reached == global->resource->length;
    use.has_counters |= op == Op::IncrementCounter || op == Op::DecrementCounter;
    note_texel_access(use.texels, op);
  }
}

bool ResourceArrays::is_whole(const Global* array) const {
  const Resource& resource = *array->resource;
  // A shader sampler's functions are made for one texture and one sampler.
  return resource.is_layered ||
         (resource.type->is(TypeKind::Array) && resource.length > 0 &&
          module_.options.shader_samplers.empty() && can_index_(resource, uses_.get(array)));
}

void ResourceArrays::report_variable_index(const Global* array, Loc use) const {
  const Resource& resource = *array->resource;
  Diagnostics& diagnostics = module_.context.diagnostics;
  Diagnostic& diagnostic =
      resource.length == 0
          ? diagnostics.report(use, kUnboundedArray, resource.name)
                .note(resource.loc, "give it a length here, or with --array-size {}=N", resource.name)
          : diagnostics.report(use, kArrayTooLong, resource.name, resource.length, Bindings::kBindingCount)
                .note(resource.loc, "shorten the array");
  if (is_layerable(resource.type)) {
    diagnostic.note({}, "--layered-array {} binds it as the layers of one texture", resource.name);
  }
}

Global* ResourceArrays::element_of(Global* array, u32 index) {
  if (Global* known = elements_.get({array, index})) return known;
  Global* element = add_element(module_, array, index);
  Vec<Global*>*& siblings = elements_in_order_[array];
  if (!siblings) siblings = module_.arena.make<Vec<Global*>>(Vec<Global*>(module_.arena));
  u32 place = siblings->size();
  while (place > 0 && (*siblings)[place - 1]->resource->element > index) --place;
  siblings->insert(place, element);
  return elements_[{array, index}] = element;
}

void ResourceArrays::reshape(Global* array) {
  Resource& resource = *array->resource;
  const Type* element = innermost_element(resource.type);
  if (resource.is_layered) {
    ResourceShape shape = element->shape;
    shape.is_arrayed = true;
    resource.type = module_.types.resource(TypeKind::Texture, shape, element->element);
  } else {
    resource.type = module_.types.array(element, resource.length);
  }
  array->type = resource.type;
}

void ResourceArrays::bind(Inst* inst, u32 position, Global* global, Value* index) {
  const Resource& resource = *global->resource;
  if (!is_whole(global)) {
    const bool is_array = resource.type->is(TypeKind::Array);
    inst->set_operand(position,
                      is_array ? element_of(global, static_cast<u32>(constant_of(index)->bits)) : global);
    return;
  }
  reshape(global);
  Builder builder(module_, inst);
  if (!resource.is_layered) {
    Value* inside =
        builder.apply(Op::Min, {builder.convert(index, Scalar::U32), builder.uint32(resource.length - 1)});
    inst->set_operand(position, builder.add(Op::Index, global->type->element, {global, inside}));
    return;
  }
  TextureCall call = TextureCall::of(inst);
  call.texture = global;
  if (call.coords && inst->op != Op::TextureLod && inst->op != Op::TextureLodUnclamped) {
    call.layer = builder.convert(index, call.coords->type->scalar);
  }
  call.assign_to(module_, inst);
}

void ResourceArrays::finish() {
  const bool keeps_unused = module_.options.keeps_unused_resources;
  Vec<Global*> kept(module_.arena);
  const auto keep = [&](Global* global) {
    if (!global->is_used() && !keeps_unused) return;
    require_slot(module_, *global->resource);
    kept.push(global);
  };
  for (Global* global : module_.globals.list()) {
    if (global->space != Space::Resource) {
      kept.push(global);
    } else if (is_whole(global)) {
      reshape(global);
      keep(global);
    } else if (global->resource->type->is(TypeKind::Array)) {
      const u32 length = global->resource->length;
      if (keeps_unused && length <= Bindings::kBindingCount) {
        for (u32 i = 0; i < length; ++i) element_of(global, i);
      }
      if (const Vec<Global*>* elements = elements_in_order_.get(global)) {
        for (Global* element : *elements) keep(element);
      }
    } else if (global->resource->element == kUnset) {
      keep(global);
    }
  }
  module_.globals = static_cast<Vec<Global*>&&>(kept);
}

}  // namespace refract::ir
