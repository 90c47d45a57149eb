#include "backends/msl/legalize_textures.h"

#include "backends/msl/choose_resource_forms.h"
#include "ir/passes/guard_texture_access.h"
#include "ir/resource.h"
#include "ir/texel_format.h"
#include "ir/texture_queries.h"

namespace refract::msl {

using namespace ir;

namespace {

const Resource& resource_of(Value* texture) {
  if (const Inst* element = texture->as<Inst>()) texture = element->operand(0);
  return *texture->as<Global>()->resource;
}

/// Spells one call of a texture's member function.
class MemberCall {
 public:
  MemberCall(Builder& builder, Value* texture, string_view function) : b_(builder) {
    operands_.push(texture);
    pattern_ << "$0." << function << '(';
  }

  /// Leaves out a null `value`. In `form`, each `$` stands for a value.
  MemberCall& pass(Value* value, string_view form = "$", Value* second = nullptr) {
    if (!value) return *this;
    if (!pattern_.view().ends_with('(')) pattern_ << ", ";
    for (const char c : form) {
      pattern_ << c;
      if (c != '$') continue;
      pattern_ << operands_.size();
      operands_.push(value);
      value = second;
    }
    return *this;
  }

  MemberCall& pass_unsigned(Value* value) { return pass(value ? b_.convert(value, Scalar::U32) : nullptr); }

  MemberCall& pass_word(string_view word) {
    pattern_ << ", " << word;
    return *this;
  }

  Inst* add(const Type* result, u8 effects = kPure) {
    return b_.native(*b_.module.arena.make<Native>((pattern_ << ')').view(), effects), result,
                     operands_.list());
  }

 private:
  Builder& b_;
  Text pattern_{b_.module.arena};
  Vec<Value*> operands_{b_.module.arena};
};

class Translator {
 public:
  Translator(Builder& builder, Inst* inst)
      : b_(builder),
        inst_(inst),
        call_(TextureCall::of(inst)),
        shape_(call_.texture->type->shape),
        use_(resource_of(call_.texture).texture_use),
        is_atomic_(is_shared_by_atomics(builder.module, resource_of(call_.texture), use_)) {}

  void translate() {
    if (inst_->op != Op::TexelPointer) return inst_->replace_with(replacement());
    while (inst_->is_used()) {
      Inst* atomic = inst_->first_use->user;
      b_.move_before(atomic);
      atomic->replace_with(atomic->op == Op::AtomicCompareExchange ? compare_exchange(atomic)
                                                                   : modify(atomic));
    }
    inst_->remove();
  }

 private:
  Value* replacement() {
    switch (inst_->op) {
      case Op::Sample: return fetch(sample("sample"));
      case Op::SampleCompare: return sample("sample_compare").add(inst_->type, inst_->effects());
      case Op::Gather: return gather();
      case Op::GatherCompare: return lookup("gather_compare").pass(call_.offset).add(inst_->type);
      case Op::TextureLoad: return fetch(read());
      case Op::TextureStore: return write();
      case Op::TextureSize: return size();
      case Op::TextureLayers: return member("get_array_size").add(inst_->type);
      case Op::TextureLevels: return member("get_num_mip_levels").add(inst_->type);
      case Op::TextureSamples: return member("get_num_samples").add(inst_->type);
      default:
        return member(inst_->op == Op::TextureLod ? "calculate_clamped_lod" : "calculate_unclamped_lod")
            .pass(call_.sampler)
            .pass(call_.coords)
            .add(inst_->type, kConvergent);
    }
  }

  bool is_depth() const { return use_.sample_type == SampleType::Depth; }
  const Type* depths() const { return b_.types.vector(Scalar::F32, 4); }
  MemberCall member(string_view function) { return {b_, call_.texture, function}; }

  /// A depth texture gives one float where Direct3D gives `(depth, 0, 0, 1)`.
  Value* fetch(MemberCall call) {
    if (!is_depth()) return call.add(inst_->type, inst_->effects());
    Value* depth = call.add(b_.types.float32(), inst_->effects());
    Value* texel = b_.construct(depths(), {depth, b_.float32(0), b_.float32(0), b_.float32(1)});
    return b_.convert(texel, inst_->type->scalar);
  }

  MemberCall lookup(string_view function) {
    MemberCall call = member(function);
    call.pass(call_.sampler).pass(call_.coords).pass_unsigned(call_.layer).pass(call_.compare);
    return call;
  }

  MemberCall sample(string_view function) {
    const string_view gradient = shape_.dimension == Dimension::D2   ? "gradient2d($, $)"
                                 : shape_.dimension == Dimension::D3 ? "gradient3d($, $)"
                                                                     : "gradientcube($, $)";
    MemberCall call = lookup(function);
    call.pass(call_.level, "level($)").pass(call_.bias, "bias($)").pass(call_.ddx, gradient, call_.ddy);
    call.pass(call_.min_level, "min_lod_clamp($)").pass(call_.offset);
    return call;
  }

  Value* gather() {
    constexpr string_view kComponents[] = {"", "component::y", "component::z", "component::w"};
    if (call_.component == 0) {
      return b_.convert(lookup("gather").pass(call_.offset).add(is_depth() ? depths() : inst_->type),
                        inst_->type->scalar);
    }
    if (is_depth()) return b_.module.integer(inst_->type, call_.component == 3 ? 1 : 0);
    const bool needs_offset = !call_.offset && shape_.dimension != Dimension::Cube;
    Value* offset = needs_offset ? b_.module.zero(b_.types.vector(Scalar::I32, 2)) : call_.offset;
    return lookup("gather").pass(offset).pass_word(kComponents[call_.component]).add(inst_->type);
  }

  MemberCall at_texel(string_view function) {
    MemberCall call = member(function);
    call.pass_unsigned(call_.coords).pass_unsigned(call_.layer);
    return call;
  }

  MemberCall read() {
    MemberCall call = at_texel(is_atomic_ ? "atomic_load" : "read");
    call.pass_unsigned(is_absent_or_zero(call_.level) ? nullptr : call_.level).pass_unsigned(call_.sample);
    return call;
  }

  Value* write() {
    Value* written = member(is_atomic_ ? "atomic_store" : "write")
                         .pass(call_.texel)
                         .pass_unsigned(call_.coords)
                         .pass_unsigned(call_.layer)
                         .add(inst_->type, kWrites);
    if (use_.is_read && !is_atomic_) member("fence").add(inst_->type, kReads | kWrites);
    return written;
  }

  Value* size() {
    constexpr string_view kFunctions[] = {"get_width", "get_height", "get_depth"};
    Value* level = is_absent_or_zero(call_.level) ? nullptr : b_.convert(call_.level, Scalar::U32);
    return b_.construct_each(
        inst_->type, [&](u32 axis) { return member(kFunctions[axis]).pass(level).add(b_.types.uint32()); });
  }

  Value* modify(const Inst* atomic) {
    constexpr string_view kFunctions[] = {"atomic_fetch_add", "atomic_fetch_and", "atomic_fetch_or",
                                          "atomic_fetch_xor", "atomic_fetch_min", "atomic_fetch_max",
                                          "atomic_exchange"};
    Value* operand = b_.splat(atomic->operand(1), 4);
    const string_view function = kFunctions[static_cast<u32>(atomic->op) - static_cast<u32>(Op::AtomicAdd)];
    return b_.extract(at_texel(function).pass(operand).add(operand->type, kReads | kWrites), 0);
  }

  /// Metal's is weak, so it is repeated while it fails with the expected value in place.
  Value* compare_exchange(const Inst* atomic) {
    Value* expected = b_.splat(atomic->operand(1), 4);
    Value* found = b_.var(expected->type, b_.module.name("found"), expected);
    const Inst* loop = b_.add_loop();
    b_.fill(loop->blocks[0], [&] {
      Inst* has_exchanged = at_texel("atomic_compare_exchange_weak")
                                .pass(found, "&$")
                                .pass(b_.splat(atomic->operand(2), 4))
                                .add(b_.types.boolean(), kReads | kWrites);
      has_exchanged->name = b_.module.name("has_exchanged");
      Value* is_expected = b_.apply(Op::Equal, {b_.extract(b_.load(found), 0), atomic->operand(1)});
      return b_.apply(Op::And, {b_.apply(Op::Not, {has_exchanged}), is_expected});
    });
    for (Block* block : loop->blocks.subspan(1)) b_.fill(block, []() -> Value* { return nullptr; });
    return b_.extract(b_.load(found), 0);
  }

  Builder& b_;
  Inst* inst_;
  TextureCall call_;
  const ResourceShape& shape_;
  const TextureUse& use_;
  bool is_atomic_;
};

/// Metal takes a layer as an integer, which must exist.
void select_layer(Builder& builder, Inst* inst) {
  TextureCall call = TextureCall::of(inst);
  if (!call.sampler || !call.layer) return;
  const Constant* fixed = constant_of(call.layer);
  call.layer = fixed && fixed->is_zero() ? builder.uint32(0) : nearest_layer(builder, call);
  call.assign_to(builder.module, inst);
}

}  // namespace

void legalize_textures(Module& module) {
  for_each_texture_inst(module, &select_layer);
  for_each_texture_inst(module, [](Builder& builder, Inst* inst) { Translator(builder, inst).translate(); });
}

void guard_texels(Module& module) {
  guard_texture_access_where(module, [&](const Inst* inst) {
    const Resource& texture = resource_of(inst->operand(0));
    if (inst->op == Op::TextureSize || is_shared_by_atomics(module, texture, texture.texture_use))
      return true;
    const Type* element = inst->operand(0)->type->element;
    const bool reads_alpha = element->count * (size_of(element->scalar) == 8 ? 2 : 1) > 3;
    const TexelFormat* format = texture.texture_use.format;
    return inst->op == Op::TextureLoad && reads_alpha && !(format && format->channels() == 4);
  });
}

}  // namespace refract::msl
