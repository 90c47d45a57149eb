#include "ir/passes/emulate_textures.h"

#include "ir/library/sampling.hlsl.h"
#include "ir/resource.h"
#include "ir/texture_queries.h"

namespace refract::ir {

namespace {

constexpr Error<1> kNoDepthLoads{
    "cube-comparison", "this target cannot compare with cube texture '{}' at a chosen level or channel"};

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
  LookupRewriter(Builder& builder, Inst* inst, const TextureSupport& support)
      : b_(builder), inst_(inst), support_(support), call_(TextureCall::of(inst)) {}

  void run() {
    if (inst_->op == Op::TextureLod || inst_->op == Op::TextureLodUnclamped) {
      if (support_.has_level_query && !call_.ddx) return;
      inst_->replace_with(inst_->op == Op::TextureLod ? clamp_to_levels(level()) : level());
      return;
    }
    if (is_absent_or_zero(call_.min_level)) call_.min_level = nullptr;
    if (is_absent_or_zero(call_.bias)) call_.bias = nullptr;
    if (needs_explicit_level()) make_level_explicit();
    legalize_offset();

    const bool compares_at_level = inst_->op == Op::SampleCompare && !is_absent_or_zero(call_.level);
    const bool compares_constant = inst_->op == Op::GatherCompare && call_.component != 0;
    if (!compares_constant && (!compares_at_level || support_.has_compare_levels)) {
      call_.assign_to(b_.module, inst_);
    } else if (shape().dimension == Dimension::Cube && compares_at_level) {
      b_.module.context.diagnostics.report(inst_->loc, kNoDepthLoads, call_.texture->name)
          .note({}, "use SampleCmp or SampleCmpLevelZero, or keep the faces in a Texture2DArray");
    } else {
      inst_->replace_with(compares_constant ? compare_missing_channel() : compare_at_level());
    }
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

  bool needs_explicit_level() const {
    if (call_.min_level && !support_.has_level_clamp) return true;
    if (!call_.bias && !call_.ddx) return false;
    if (inst_->op == Op::SampleCompare) return !support_.has_compare_levels;
    return is_limited_depth();
  }

  bool is_limited_depth() const {
    const Global* global = call_.texture->as<Global>();
    return !support_.has_depth_gradients && global &&
           global->resource->texture_use.sample_type == SampleType::Depth;
  }

  /// The level that the lookup reads, before it is clamped to those that exist.
  Value* level() const {
    if (call_.level) return call_.level;
    Value* dx = call_.ddx ? call_.ddx : b_.apply(Op::Ddx, {call_.coords});
    Value* dy = call_.ddy ? call_.ddy : b_.apply(Op::Ddy, {call_.coords});
    Value* lod = shape().dimension == Dimension::Cube
                     ? library("cube_level_of_detail", {call_.coords, dx, dy, size()})
                     : library("level_of_detail", {dx, dy, size()});
    if (call_.bias) lod = b_.apply(Op::Add, {lod, call_.bias});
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
    // implicit level regardless, since with any other it may lose its sampler's filtering.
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

  Value* load_depth(Value* texel, Value* layer, Value* mip) const {
    const TextureCall load{.texture = call_.texture, .coords = texel, .layer = layer, .level = mip};
    return b_.extract(load.add(b_, Op::TextureLoad, floats(4)), 0);
  }

  /// Only the sampler knows its comparison, so this asks it about a texel whose depth is known.
  Value* comparison_outcomes() const {
    TextureCall probe{.texture = call_.texture, .sampler = call_.sampler};
    if (shape().is_arrayed) probe.layer = b_.float32(0);
    probe.coords = b_.apply(Op::Divide, {b_.float32(0.5F), size()});
    probe.level = b_.float32(0);
    Value* depth = load_depth(b_.module.zero(b_.types.vector(Scalar::I32, 2)),
                              shape().is_arrayed ? b_.int32(0) : nullptr, b_.int32(0));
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
    if (shape().dimension != Dimension::Cube) {
      return library("compare_depths", {call_.compare, depths, comparison_outcomes()});
    }
    b_.module.context.diagnostics.report(inst_->loc, kNoDepthLoads, call_.texture->name)
        .note({}, "a depth texture has only a red channel: use GatherCmp");
    return depths;
  }

  /// The first level is the sampler's to filter. Any other is filtered here, bilinearly and clamped.
  Value* compare_at_level() const {
    Value* mip = nearest_level();
    const auto at_first_level = [&]() -> Value* {
      TextureCall first = call_;
      first.level = b_.float32(0);
      return first.add(b_, Op::SampleCompare, floats(1));
    };
    return b_.if_else(b_.apply(Op::Equal, {mip, b_.uint32(0)}), floats(1), at_first_level,
                      [&] { return filter_comparisons(mip); });
  }

  Value* filter_comparisons(Value* mip) const {
    Value* extent = size(mip);
    Value* position =
        b_.apply(Op::Subtract, {b_.apply(Op::Multiply, {call_.coords, extent}), b_.float32(0.5F)});
    if (call_.offset) position = b_.apply(Op::Add, {position, to_float(call_.offset)});
    Value* last = b_.apply(Op::Subtract, {extent, b_.float32(1)});
    Value* layer = call_.layer ? nearest_layer(b_, call_) : nullptr;
    Value* depths[4];
    for (u32 i = 0; i < 4; ++i) {
      Value* corner = b_.construct(floats(2), {b_.float32(i % 2 ? 1 : 0), b_.float32(i / 2 ? 1 : 0)});
      Value* texel = b_.apply(Op::Clamp, {b_.apply(Op::Add, {position, corner}), b_.float32(0), last});
      depths[i] = load_depth(b_.convert(texel, Scalar::I32), layer, mip);
    }
    Value* lit =
        library("compare_depths", {call_.compare, b_.construct(floats(4), depths), comparison_outcomes()});
    return library("blend_quad", {lit, b_.apply(Op::Frac, {position})});
  }

  Builder& b_;
  Inst* inst_;
  const TextureSupport& support_;
  TextureCall call_;
};

}  // namespace

void emulate_textures(Module& module, const TextureSupport& support) {
  // The library adds functions to the module, so the lookups are found first.
  Vec<Inst*> lookups(module.arena);
  for_each_texture_inst(module, [&](Builder&, Inst* inst) {
    if (TextureCall::of(inst).sampler) lookups.push(inst);
  });
  for (Inst* inst : lookups) {
    Builder builder(module, inst);
    LookupRewriter(builder, inst, support).run();
  }
}

}  // namespace refract::ir
