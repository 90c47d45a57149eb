#include "backends/wgsl/legalize_textures.h"

#include "ir/resource.h"
#include "ir/texel_format.h"
#include "ir/texture_queries.h"

namespace refract::wgsl {

using namespace ir;

namespace {

constexpr Native kToInteger{"i32"};
constexpr Native kSample{"textureSample", kConvergent};
constexpr Native kSampleBias{"textureSampleBias", kConvergent};
constexpr Native kSampleLevel{"textureSampleLevel"};
constexpr Native kSampleGrad{"textureSampleGrad"};
constexpr Native kSampleCompare{"textureSampleCompare", kConvergent};
constexpr Native kSampleCompareLevel{"textureSampleCompareLevel"};
constexpr Native kGather{"textureGather"};
constexpr Native kGatherCompare{"textureGatherCompare"};
constexpr Native kLoad{"textureLoad"};
constexpr Native kLoadStorage{"textureLoad", kReads};
constexpr Native kStore{"textureStore", kWrites};
constexpr Native kDimensions{"textureDimensions"};
constexpr Native kNumLayers{"textureNumLayers"};
constexpr Native kNumLevels{"textureNumLevels"};
constexpr Native kNumSamples{"textureNumSamples"};

Resource& resource_of(Value* global) { return *global->as<Global>()->resource; }

class TextureLegalizer {
 public:
  explicit TextureLegalizer(Module& module) : b_(module), twins_(module.arena) {}

  void legalize(Inst* inst) {
    b_.move_before(inst);
    call_ = TextureCall::of(inst);
    sample_type_ = resource_of(call_.texture).texture_use.sample_type;
    if (call_.sampler) prepare_lookup();
    inst->replace_with(translate(inst->op, inst->type));
  }

 private:
  bool is_depth() const { return sample_type_ == SampleType::Depth; }
  const Type* depths() const { return b_.types.vector(Scalar::F32, 4); }

  /// Leaves out the operands that the operation lacks.
  Value* native(const Native& function, const Type* type, List<Value*> operands) {
    Value* present[9];
    size_t count = 0;
    for (Value* operand : operands) {
      if (operand) present[count++] = operand;
    }
    return b_.native(function, type, {present, count});
  }

  /// A depth texture gives one float where Direct3D gives `(depth, 0, 0, 1)`.
  Value* fetch(const Native& function, const Type* type, List<Value*> operands) {
    if (!is_depth()) return native(function, type, operands);
    Value* depth = native(function, b_.types.float32(), operands);
    Value* texel = b_.construct(depths(), {depth, b_.float32(0), b_.float32(0), b_.float32(1)});
    return b_.convert(texel, type->scalar);
  }

  /// WGSL clamps a layer or level, so how the conversion treats huge values cannot matter.
  Value* nearest(Value* real) {
    const Inst* conversion = real->as(Op::Convert);
    if (conversion && conversion->operand(0)->type == b_.types.int32()) return conversion->operand(0);
    if (conversion && conversion->operand(0)->type == b_.types.uint32()) return conversion->operand(0);
    if (Constant* constant = constant_of(real)) {
      return b_.convert(b_.apply(Op::Round, {constant}), Scalar::I32);
    }
    return b_.native(kToInteger, b_.types.int32(), {b_.apply(Op::Round, {real})});
  }

  void prepare_lookup() {
    if (call_.layer) call_.layer = nearest(call_.layer);
    const Resource& sampler = resource_of(call_.sampler);
    if (sample_type_ == SampleType::Float || sampler.texture_use.sampler_type != SamplerType::Filtering)
      return;
    // WebGPU refuses to pair a filtering sampler with this texture, and others need it to filter.
    Global*& twin = twins_[&sampler];
    if (!twin) {
      const Name name = b_.module.name(format(b_.module.arena, "{}_nearest", call_.sampler->name));
      twin = add_companion(b_.module, sampler, ResourceRole::NonFilteringSampler, call_.sampler->type, name);
      twin->resource->texture_use.sampler_type = SamplerType::NonFiltering;
    }
    call_.sampler = twin;
  }

  Value* sample(const Type* type) {
    const TextureCall& c = call_;
    const Native& function = c.level ? kSampleLevel : c.ddx ? kSampleGrad : c.bias ? kSampleBias : kSample;
    Value* level = c.level && is_depth() ? nearest(c.level) : c.level;
    return fetch(function, type,
                 {c.texture, c.sampler, c.coords, c.layer, level, c.bias, c.ddx, c.ddy, c.offset});
  }

  Value* gather(const Type* type) {
    const TextureCall& c = call_;
    if (!is_depth()) {
      Value* component = b_.int32(static_cast<i32>(c.component));
      return native(kGather, type, {component, c.texture, c.sampler, c.coords, c.layer, c.offset});
    }
    if (c.component != 0) return b_.module.integer(type, c.component == 3 ? 1 : 0);
    return b_.convert(native(kGather, depths(), {c.texture, c.sampler, c.coords, c.layer, c.offset}),
                      type->scalar);
  }

  Value* translate(Op op, const Type* type) {
    const TextureCall& c = call_;
    const ResourceShape& shape = c.texture->type->shape;
    switch (op) {
      case Op::Sample: return sample(type);
      case Op::Gather: return gather(type);
      case Op::SampleCompare:
      case Op::GatherCompare: {
        const Native& function = op == Op::GatherCompare ? kGatherCompare
                                 : c.level               ? kSampleCompareLevel
                                                         : kSampleCompare;
        return native(function, type, {c.texture, c.sampler, c.coords, c.layer, c.compare, c.offset});
      }
      case Op::TextureLoad: {
        Value* level = c.level || !has_levels(shape) ? c.level : b_.int32(0);
        return fetch(shape.is_writable ? kLoadStorage : kLoad, type,
                     {c.texture, c.coords, c.layer, level, c.sample});
      }
      case Op::TextureStore: return native(kStore, type, {c.texture, c.coords, c.layer, c.texel});
      case Op::TextureSize: return native(kDimensions, type, {c.texture, c.level});
      case Op::TextureLayers: return native(kNumLayers, type, {c.texture});
      case Op::TextureLevels: return native(kNumLevels, type, {c.texture});
      default: assert(op == Op::TextureSamples); return native(kNumSamples, type, {c.texture});
    }
  }

  Builder b_;
  Map<const Resource*, Global*> twins_;
  TextureCall call_;
  SampleType sample_type_ = SampleType::Float;
};

bool is_core_storage_format(const TexelFormat& format) {
  if (format.bits[0] == 32) return true;
  if (format.channels() != 4) return false;
  const bool is_normalized = format.kind == ChannelKind::Unorm || format.kind == ChannelKind::Snorm;
  return format.bits[0] == 8 || (format.bits[0] == 16 && !is_normalized);
}

bool is_core_read_write_format(const TexelFormat& format) {
  return format.bits[0] == 32 && format.channels() == 1;
}

}  // namespace

void legalize_textures(Module& module) {
  TextureLegalizer legalizer(module);
  for_each_texture_inst(module, [&](Builder&, Inst* inst) { legalizer.legalize(inst); });
  for (Global* global : module.globals) {
    if (!global->type->is(TypeKind::Texture)) continue;
    const Type* texel = module.types.vector(texel_scalar(global->type), 4);
    global->type = module.types.resource(TypeKind::Texture, global->type->shape, texel);
  }
}

bool can_be_storage_texture(const Resource& texture) {
  const TextureUse& use = texture.texture_use;
  if (use.has_atomics || use.format->name.empty()) return false;
  // Only atomics carry data from one group to another.
  return !(use.is_read && use.is_written) ||
         (is_tier2_read_write_format(*use.format) && !texture.is_globally_coherent);
}

string_view required_feature(const Resource& resource) {
  const TextureUse& use = resource.texture_use;
  if (!use.format || !can_be_storage_texture(resource)) return {};
  if (use.is_read && use.is_written && !is_core_read_write_format(*use.format))
    return "texture-formats-tier2";
  return is_core_storage_format(*use.format) ? "" : "texture-formats-tier1";
}

}  // namespace refract::wgsl
