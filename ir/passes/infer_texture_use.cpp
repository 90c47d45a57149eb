#include "ir/passes/infer_texture_use.h"

#include "ir/resource.h"
#include "ir/texel_format.h"
#include "ir/texture_queries.h"

namespace refract::ir {

namespace {

/// Uses are pooled on the declaration, so that an array's elements agree.
TextureUse& pooled_use(Value* operand) {
  if (const Inst* element = operand->as<Inst>()) operand = element->operand(0);
  Resource* resource = operand->as<Global>()->resource;
  return (resource->declaration ? resource->declaration : resource)->texture_use;
}

bool is_lookup(Op op) { return op >= Op::Sample && op <= Op::GatherCompare; }

void start_from_type(Module& module, Global* global, const Type* type) {
  TextureUse& use = pooled_use(global);
  if (type->is(TypeKind::Sampler)) {
    use.sampler_type = type->shape.is_comparison ? SamplerType::Comparison : SamplerType::Filtering;
    return;
  }
  const Scalar scalar = texel_scalar(type);
  use.sample_type = scalar == Scalar::F32   ? SampleType::UnfilterableFloat
                    : scalar == Scalar::I32 ? SampleType::Sint
                                            : SampleType::Uint;
  if (!type->shape.is_writable) return;
  use.format = declared_format(module, *global->resource, type->element);
  if (!use.format) use.format = implied_format(type);
}

void note_texture_use(Inst* inst) {
  TextureUse& use = pooled_use(TextureCall::of(inst).texture);
  note_texel_access(use, inst->op);
  if (inst->op == Op::SampleCompare || inst->op == Op::GatherCompare) {
    use.sample_type = SampleType::Depth;
  } else if (is_lookup(inst->op) && use.sample_type == SampleType::UnfilterableFloat) {
    use.sample_type = SampleType::Float;
  }
}

/// A sampler that meets both kinds of texture stays filtering.
void infer_non_filtering_samplers(Module& module) {
  Set<const TextureUse*> filtering(module.arena);
  for_each_texture_inst(module, [&](Builder&, Inst* inst) {
    if (inst->op != Op::Sample && inst->op != Op::Gather) return;
    const TextureCall call = TextureCall::of(inst);
    TextureUse& sampler = pooled_use(call.sampler);
    if (pooled_use(call.texture).sample_type == SampleType::Float) filtering.add(&sampler);
    sampler.sampler_type = filtering.contains(&sampler) ? SamplerType::Filtering : SamplerType::NonFiltering;
  });
}

}  // namespace

void note_texel_access(TextureUse& use, Op op) {
  use.is_read |= op == Op::TextureLoad || op == Op::TexelPointer;
  use.is_written |= op == Op::TextureStore || op == Op::TexelPointer;
  use.has_atomics |= op == Op::TexelPointer;
}

void infer_texture_use(Module& module) {
  Vec<Global*> handles(module.arena);
  for (Global* global : module.globals) {
    const Type* type = innermost_element(global->type);
    if (!type->is(TypeKind::Texture) && !type->is(TypeKind::Sampler)) continue;
    handles.push(global);
    start_from_type(module, global, type);
  }
  for_each_texture_inst(module, [](Builder&, Inst* inst) { note_texture_use(inst); });
  infer_non_filtering_samplers(module);
  for (Global* global : handles) {
    TextureUse& use = global->resource->texture_use;
    use = pooled_use(global);
    // Of the accesses, write-only is the one that every format has.
    if (use.format && !use.is_read) use.is_written = true;
  }
}

}  // namespace refract::ir
