#include "ir/passes/emulate_textures.h"

#include "ir/library/sampling.hlsl.h"
#include "ir/passes/shader_samplers.h"
#include "ir/resource.h"
#include "ir/texture_queries.h"

namespace refract::ir {

namespace {

bool fits_immediate_offset(Module& module, Constant* offset) {
  for (u32 i = 0; i < offset->type->count; ++i) {
    const i64 texels = (offset->type->count == 1 ? offset : module.part(offset, i))->integer();
    if (texels < -8 || texels > 7) return false;
  }
  return true;
}

/// Rewrites one lookup, each step leaving `call_` a lookup of the same meaning.
class LookupRewriter {
 public:
  LookupRewriter(Builder& builder, Inst* inst, const TextureSupport& support, ShaderSamplers& samplers)
      : b_(builder), inst_(inst), support_(support), samplers_(samplers), call_(TextureCall::of(inst)) {}

  void run() {
    if (is_absent_or_zero(call_.min_level)) call_.min_level = nullptr;
    if (is_absent_or_zero(call_.bias)) call_.bias = nullptr;
    if (inst_->op == Op::TextureLod || inst_->op == Op::TextureLodUnclamped) return query_level();
    if (needs_shader_sampler()) {
      call_.level = is_gather() ? nullptr : level(setting(ShaderSamplers::kLodBias));
      return inst_->replace_with(samplers_.look_up(b_, inst_->op, inst_->type, call_));
    }
    if (compares_missing_channel()) return inst_->replace_with(compare_missing_channel());
    if (needs_explicit_level()) make_level_explicit();
    legalize_offset();
    call_.assign_to(b_.module, inst_);
  }

 private:
  const ResourceShape& shape() const { return call_.texture->type->shape; }
  bool is_gather() const { return inst_->op == Op::Gather || inst_->op == Op::GatherCompare; }
  const Type* floats(u32 width) const { return b_.types.vector(Scalar::F32, width); }
  Value* to_float(Value* value) const { return b_.convert(value, Scalar::F32); }
  Value* size(Value* mip = nullptr) const { return to_float(texture_size(b_, call_.texture, mip)); }

  Value* library(string_view name, List<Value*> arguments) const {
    return call_library(b_, kSamplingLibrary, name, arguments);
  }

  bool is_cube() const { return shape().dimension == Dimension::Cube; }
  bool compares_missing_channel() const { return inst_->op == Op::GatherCompare && call_.component != 0; }
  Value* setting(u32 word) const { return samplers_.setting(b_, call_.sampler, word); }

  bool asks_for_shader_sampler() const {
    const Global* global = call_.sampler->as<Global>();
    return global && is_shader_sampler(b_.module, *global->resource);
  }

  bool needs_shader_sampler() const {
    // A cube has no address modes.
    if (!is_cube() && asks_for_shader_sampler()) return true;
    if (inst_->op == Op::Sample) return !support_.has_integer_samples && inst_->type->scalar != Scalar::F32;
    if (is_gather()) return is_cube() && compares_missing_channel();
    if (support_.has_compare_levels) return false;
    return call_.bias || call_.ddx || call_.min_level || !is_absent_or_zero(call_.level);
  }

  void query_level() const {
    const bool has_settings = asks_for_shader_sampler();
    if (support_.has_level_query && !call_.ddx && !has_settings) return;
    Value* lod = level(has_settings ? setting(ShaderSamplers::kLodBias) : nullptr);
    if (inst_->op == Op::TextureLodUnclamped) return inst_->replace_with(lod);
    if (has_settings) {
      Value* least = setting(ShaderSamplers::kMinLod);
      lod = b_.apply(Op::Clamp, {lod, least, setting(ShaderSamplers::kMaxLod)});
    }
    inst_->replace_with(clamp_to_levels(lod));
  }

  bool needs_explicit_level() const {
    if (call_.min_level && !support_.has_level_clamp) return true;
    return (call_.bias || call_.ddx) && inst_->op == Op::Sample && is_limited_depth();
  }

  bool is_limited_depth() const {
    const Global* global = call_.texture->as<Global>();
    return !support_.has_depth_gradients && global &&
           global->resource->texture_use.sample_type == SampleType::Depth;
  }

  /// The level that the lookup reads, before it is clamped to those that exist.
  Value* level(Value* sampler_bias = nullptr) const {
    Value* lod = call_.level;
    if (!lod) {
      Value* dx = call_.ddx ? call_.ddx : b_.apply(Op::Ddx, {call_.coords});
      Value* dy = call_.ddy ? call_.ddy : b_.apply(Op::Ddy, {call_.coords});
      lod = is_cube() ? library("cube_level_of_detail", {call_.coords, dx, dy, size()})
                      : library("level_of_detail", {dx, dy, size()});
    }
    for (Value* bias : {call_.bias, sampler_bias}) {
      if (bias) lod = b_.apply(Op::Add, {lod, bias});
    }
    return call_.min_level ? b_.apply(Op::Max, {lod, call_.min_level}) : lod;
  }

  Value* clamp_to_levels(Value* lod) const {
    Value* last = b_.apply(Op::Subtract, {texture_count(b_, Op::TextureLevels, call_.texture), b_.uint32(1)});
    return b_.apply(Op::Min, {b_.apply(Op::Max, {lod, b_.float32(0)}), to_float(last)});
  }

  Value* nearest_level() const {
    if (is_gather() || (call_.level && is_absent_or_zero(call_.level))) return b_.uint32(0);
    return b_.convert(b_.apply(Op::Round, {clamp_to_levels(level())}), Scalar::U32);
  }

  void make_level_explicit() {
    call_.level = level();
    call_.ddx = call_.ddy = call_.bias = call_.min_level = nullptr;
  }

  void legalize_offset() {
    if (is_absent_or_zero(call_.offset)) {
      call_.offset = nullptr;
      return;
    }
    Constant* constant = constant_of(call_.offset);
    if (constant && fits_immediate_offset(b_.module, constant)) {
      call_.offset = constant;
      return;
    }
    if (is_gather() ? support_.has_variable_gather_offsets : support_.has_variable_offsets) return;
    // An offset that varies between pixels must not disturb the derivatives. A comparison keeps its
    // implicit level regardless, since not every target has it with gradients.
    if (inst_->op == Op::Sample && !call_.level && !call_.ddx) {
      if (call_.bias || is_limited_depth()) {
        make_level_explicit();
      } else {
        call_.ddx = b_.apply(Op::Ddx, {call_.coords});
        call_.ddy = b_.apply(Op::Ddy, {call_.coords});
      }
    }
    // It counts texels of the level that is read.
    Value* shift = b_.apply(Op::Divide, {to_float(call_.offset), size(nearest_level())});
    call_.coords = b_.apply(Op::Add, {call_.coords, shift});
    call_.offset = nullptr;
  }

  /// Only the sampler knows its comparison, so this asks it about a texel whose depth is known.
  Value* comparison_outcomes() const {
    TextureCall probe{.texture = call_.texture, .sampler = call_.sampler};
    if (shape().is_arrayed) probe.layer = b_.float32(0);
    probe.coords = b_.apply(Op::Divide, {b_.float32(0.5F), size()});
    probe.level = b_.float32(0);
    const TextureCall corner{.texture = call_.texture,
                             .coords = b_.module.zero(b_.types.vector(Scalar::I32, 2)),
                             .layer = shape().is_arrayed ? b_.int32(0) : nullptr,
                             .level = b_.int32(0)};
    Value* depth = b_.extract(corner.add(b_, Op::TextureLoad, floats(4)), 0);
    Value* references[] = {b_.float32(-1), depth, b_.float32(2)};
    for (Value*& reference : references) {
      probe.compare = reference;
      reference = b_.apply(Op::Round, {probe.add(b_, Op::SampleCompare, floats(1))});
    }
    return library("comparison_outcomes", {b_.construct(floats(3), references), depth});
  }

  /// A depth texture's green and blue are zero, and its alpha is one.
  Value* compare_missing_channel() const {
    Value* depths = b_.module.real(floats(4), call_.component == 3 ? 1 : 0);
    return library("compare_depths", {call_.compare, depths, comparison_outcomes()});
  }

  Builder& b_;
  Inst* inst_;
  const TextureSupport& support_;
  ShaderSamplers& samplers_;
  TextureCall call_;
};

}  // namespace

void emulate_textures(Module& module, const TextureSupport& support) {
  // The library adds functions to the module, so the lookups are found first.
  Vec<Inst*> lookups(module.arena);
  for_each_texture_inst(module, [&](Builder&, Inst* inst) {
    if (TextureCall::of(inst).sampler) lookups.push(inst);
  });
  ShaderSamplers samplers(module);
  for (Inst* inst : lookups) {
    Builder builder(module, inst);
    LookupRewriter(builder, inst, support, samplers).run();
  }
}

}  // namespace refract::ir
