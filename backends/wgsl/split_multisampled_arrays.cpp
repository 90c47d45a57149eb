#include "backends/wgsl/split_multisampled_arrays.h"

#include "ir/bindings.h"
#include "ir/options.h"
#include "ir/passes/dispatch_resource.h"
#include "ir/texture_queries.h"

namespace refract::wgsl {

using namespace ir;

namespace {

constexpr Error<1> kMultisampledArray{
    "multisampled-array", "WGSL binds each layer of '{}' as a texture of its own, and needs their number"};

List<Global*> add_layers(Module& module, Global* array, u32 count) {
  ResourceShape shape = array->type->shape;
  shape.is_arrayed = false;
  const Type* type = module.types.resource(TypeKind::Texture, shape, array->type->element);
  const u32 first = array->resource->element == kUnset ? 0 : array->resource->element * count;
  Vec<Global*> layers(module.arena);
  for (u32 i = 0; i < count && !module.context.diagnostics.has_errors(); ++i) {
    Global* layer = layers.push(add_element(module, array, first + i));
    layer->type = layer->resource->type = type;
  }
  return layers.list();
}

void read_layer(Module& module, Inst* inst, Global* layer) {
  TextureCall call = TextureCall::of(inst);
  call.texture = layer;
  call.layer = nullptr;
  call.assign_to(module, inst);
}

void split_use(Module& module, Inst* inst, List<Global*> layers, List<u32> labels) {
  Builder builder(module, inst);
  if (inst->op == Op::TextureLayers) return inst->replace_with(builder.uint32(layers.count()));
  if (inst->op != Op::TextureLoad) return read_layer(module, inst, layers[0]);
  const TextureCall call = TextureCall::of(inst);
  Value* layer = builder.convert(call.layer, Scalar::U32);
  Inst* load = call.add(builder, inst->op, inst->type);
  Value* exists = builder.apply(Op::Less, {layer, builder.uint32(layers.count())});
  inst->replace_with(builder.select(exists, load, module.zero(inst->type)));
  dispatch_resource(module, load, layer, labels,
                    [&](Inst* copy, u32 i) { read_layer(module, copy, layers[i]); });
}

}  // namespace

void split_multisampled_arrays(Module& module) {
  Set<const Global*> split(module.arena);
  for (Global* global : module.globals.list()) {
    if (!has_multisampled_layers(global->type) || !global->is_used()) continue;
    const Name name = global->resource->name;
    const u32 count = module.options.given_length(name.text());
    if (count == 0) {
      module.context.diagnostics.report(global->first_use->user->loc, kMultisampledArray, name)
          .note(global->loc, "give it with --array-size {}=N", name);
      continue;
    }
    const List<Global*> layers = add_layers(module, global, count);
    if (module.context.diagnostics.has_errors()) return;
    const std::span<u32> labels = module.arena.array<u32>(count);
    for (u32 i = 0; i < count; ++i) labels[i] = i;
    for (Inst* inst : users_of(module, global)) split_use(module, inst, layers, labels);
    split.add(global);
  }
  module.globals.remove_if([&](const Global* global) { return split.contains(global); });
}

}  // namespace refract::wgsl
