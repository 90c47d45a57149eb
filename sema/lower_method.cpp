#include "ir/layout.h"
#include "ir/range.h"
#include "ir/texel_format.h"
#include "ir/texture_queries.h"
#include "sema/intrinsic_calls.h"
#include "sema/intrinsics.h"
#include "sema/method_table.h"

namespace refract::sema {

namespace {

using ir::Op;
using ir::Value;

class MethodLowering {
 public:
  MethodLowering(Lowerer& lowerer, const Expr& call)
      : lowerer_(lowerer),
        b_(lowerer.builder),
        call_(call),
        method_(*call.method),
        formals_(method_, call.operand(0).type),
        count_(static_cast<u32>(call.operands.size()) - 1) {}

  Value* run() {
    object_ = lower_value(lowerer_, call_.operand(0));
    for (u32 i = 0; i < count_; ++i) {
      if (is_output(formals_.roles[i])) {
        places_[i] = lower_place(lowerer_, call_.operand(i + 1));
      } else {
        values_[i] = lower_value(lowerer_, call_.operand(i + 1));
      }
    }
    // An object that was refused is some placeholder.
    if (lowerer_.diagnostics.has_errors()) {
      return call_.type->is(TypeKind::Void) ? nullptr : b_.module.zero(result_type());
    }
    b_.loc = call_.loc;
    Value* result = ir::is_texture(method_.op) ? on_texture() : on_buffer();
    // No target has sparse resources, so every access is fully mapped.
    output(Argument::Status, 0, b_.uint32(1));
    return result;
  }

 private:
  const ir::ResourceShape& shape() const { return object_->type->shape; }
  const ir::Type* result_type() const { return lower_type(lowerer_, call_.type); }

  /// Where the call's `nth` argument of this role is; `kUnset` if it has no such one.
  u32 find(Argument role, u32 nth = 0) const {
    for (u32 i = 0; i < count_; ++i) {
      if (formals_.roles[i] == role && nth-- == 0) return i;
    }
    return kUnset;
  }

  Value* input(Argument role, u32 nth = 0) const {
    const u32 index = find(role, nth);
    return index == kUnset ? nullptr : values_[index];
  }

  void output(Argument role, u32 nth, Value* value) {
    const u32 index = find(role, nth);
    if (index != kUnset) store_output(lowerer_, call_.operand(index + 1), places_[index], value);
  }

  /// Direct3D reads only the low bits of an offset, as a signed number: six in a gather, and else four.
  Value* offset(u32 nth) {
    Value* texels = input(Argument::Offset, nth);
    const u32 bits = method_.payload == Payload::FourOfElement ? 6 : 4;
    const i32 limit = 1 << (bits - 1);
    if (!texels || ir::range_of(texels).is_within(-limit, limit - 1)) return texels;
    return b_.apply(Op::ShiftRight,
                    {b_.apply(Op::ShiftLeft, {texels, b_.uint32(32 - bits)}), b_.uint32(32 - bits)});
  }

  Value* on_texture() {
    switch (method_.op) {
      case Op::TextureLoad: return load();
      case Op::TextureSize: write_texture_dimensions(); return nullptr;
      case Op::TextureSamples:
        return ir::sample_position(b_, ir::texture_count(b_, Op::TextureSamples, object_), values_[0]);
      default: return look_up();
    }
  }

  Value* look_up() {
    ir::TextureCall lookup{.texture = object_,
                           .sampler = values_[0],
                           .coords = input(Argument::Direction),
                           .compare = input(Argument::Reference),
                           .level = input(Argument::Level),
                           .bias = input(Argument::Bias),
                           .ddx = input(Argument::Ddx),
                           .ddy = input(Argument::Ddy),
                           .offset = offset(0),
                           .min_level = input(Argument::MinLevel),
                           .component = method_.component};
    if (!lookup.coords) set_position(lowerer_, lookup, input(Argument::Location));
    if (method_.name.ends_with("LevelZero")) lookup.level = b_.float32(0);
    if (method_.payload == Payload::Float) return lookup.add(b_, method_.op, result_type());

    const ir::Scalar scalar = lookup.compare ? ir::Scalar::F32 : ir::texel_scalar(object_->type);
    const ir::Type* texel = b_.types.vector(scalar, 4);
    if (method_.payload == Payload::Element)
      return ir::texel_to_element(b_, lookup.add(b_, method_.op, texel), result_type());
    if (ir::size_of(result_type()->scalar) != 8 || lookup.compare)
      return b_.convert(gather(lookup, texel), result_type()->scalar);
    // A 64-bit element is a red and a green word.
    Value* low = gather(lookup, texel);
    lookup.component = 1;
    Value* high = gather(lookup, texel);
    return b_.construct_each(result_type(), [&](u32 i) {
      Value* words = b_.construct(b_.types.vector(scalar, 2), {b_.extract(low, i), b_.extract(high, i)});
      return b_.bitcast(words, result_type()->element);
    });
  }

  /// With four offsets, each component is that of its own gather.
  Value* gather(ir::TextureCall lookup, const ir::Type* texel) {
    if (!input(Argument::Offset, 1)) return lookup.add(b_, method_.op, texel);
    return b_.construct_each(texel, [&](u32 i) {
      lookup.offset = offset(i);
      return b_.extract(lookup.add(b_, method_.op, texel), i);
    });
  }

  Value* load() {
    ir::TextureCall fetch{.texture = object_, .sample = input(Argument::SampleIndex)};
    Value* position = input(Argument::Position);
    if (!position) return ir::load_texel(b_, fetch);
    if (ir::has_levels(shape())) {
      const u32 last = position->type->count - 1;
      fetch.level = b_.extract(position, last);
      position = b_.resize(position, last);
    }
    set_position(lowerer_, fetch, position);
    if (Value* texels = offset(0)) {
      fetch.coords = b_.apply(Op::Add, {fetch.coords, b_.convert(texels, position->type->scalar)});
    }
    return ir::load_texel(b_, fetch);
  }

  void write_texture_dimensions() {
    Value* size = ir::texture_size(b_, object_, input(Argument::Index));
    u32 next = 0;
    for (; next < size->type->count; ++next) output(Argument::Count, next, b_.extract(size, next));
    if (shape().is_arrayed)
      output(Argument::Count, next++, ir::texture_count(b_, Op::TextureLayers, object_));
    if (find(Argument::Count, next) == kUnset) return;
    const Op last = shape().is_multisampled ? Op::TextureSamples : Op::TextureLevels;
    output(Argument::Count, next, ir::texture_count(b_, last, object_));
  }

  Value* on_buffer() {
    Value* value = input(Argument::Value);
    switch (method_.op) {
      case Op::Load: return b_.load(address(result_type()));
      case Op::Store: b_.store(address(value->type), value); return nullptr;
      case Op::BufferLength: write_buffer_dimensions(); return nullptr;
      case Op::IncrementCounter:
      case Op::DecrementCounter: return b_.add(method_.op, b_.types.uint32(), {object_});
      default: {
        Value* replacement = input(Argument::Value, 1);
        Value* operands[] = {address(value->type), value, replacement};
        output(Argument::Original, 0,
               b_.add(method_.op, value->type, {operands, replacement ? size_t{3} : size_t{2}}));
        return nullptr;
      }
    }
  }

  /// Of the `type` that the call reads or writes. With no index, the counter gives one.
  Value* address(const ir::Type* type) {
    Value* index = input(Argument::Index);
    if (shape().buffer == ir::BufferKind::Raw)
      return b_.add(Op::BufferAt, b_.types.pointer(type), {object_, index});
    if (!index) {
      index = b_.add(method_.op == Op::Store ? Op::IncrementCounter : Op::DecrementCounter, b_.types.uint32(),
                     {object_});
    }
    const ir::Type* elements = b_.types.pointer(b_.types.array(object_->type->element, 0));
    return b_.access(b_.add(Op::BufferData, elements, {object_}), index);
  }

  void write_buffer_dimensions() {
    output(Argument::Count, 0, b_.add(Op::BufferLength, b_.types.uint32(), {object_}));
    if (shape().buffer != ir::BufferKind::Structured) return;
    const ir::Packing packing = ir::packing_of(ir::BufferKind::Structured, b_.module.options.layout);
    output(Argument::Count, 1,
           b_.uint32(ir::Layouts(lowerer_.arena, b_.types).of_buffer(object_->type, packing)->stride));
  }

  Lowerer& lowerer_;
  ir::Builder& b_;
  const Expr& call_;
  const Method& method_;
  Arguments formals_;
  u32 count_;
  Value* object_ = nullptr;
  Value* values_[Arguments::kMax] = {};
  const Place* places_[Arguments::kMax] = {};
};

}  // namespace

Value* lower_method(Lowerer& lowerer, const Expr& call) { return MethodLowering(lowerer, call).run(); }

}  // namespace refract::sema
