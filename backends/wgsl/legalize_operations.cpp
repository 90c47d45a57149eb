#include "backends/wgsl/legalize_operations.h"

#include "ir/helper_functions.h"
#include "ir/range.h"

namespace refract::wgsl {

using namespace ir;

namespace {

class Legalizer {
 public:
  explicit Legalizer(Module& module) : module_(module), builder_(module), helpers_(module) {}

  void legalize(Inst* inst) {
    builder_.move_before(inst);
    if (Value* replacement = replacement_for(inst)) inst->replace_with(replacement);
  }

 private:
  Value* replacement_for(const Inst* inst) {
    if (inst->operands.empty()) return nullptr;
    Value* x = inst->operand(0);
    const Scalar scalar = x->type->scalar;
    switch (inst->op) {
      case Op::Negate:
        return is_unsigned(scalar) ? builder_.apply(Op::Subtract, {module_.zero(x->type), x}) : nullptr;
      case Op::Clamp: return is_float(scalar) && range_of(x).may_be_nan ? clamp_from_below(inst) : nullptr;
      case Op::Lerp: return mix_by_scalar(inst);
      case Op::F32ToF16:
        return by_component("f16_bits_of", {"pack2x16float(vec2f($0, 0.0))", kPure, inst->op}, inst);
      case Op::F16ToF32:
        return by_component("f16_with_bits", {"unpack2x16float($0).x", kPure, inst->op}, inst);
      case Op::Bitcast: return bitcast_halves(inst);
      default: break;
    }
    if (is_derivative(inst->op) && scalar == Scalar::F16) {
      return builder_.convert(builder_.apply(inst->op, {builder_.convert(x, Scalar::F32)}), scalar);
    }
    if (inst->op >= Op::Less && inst->op <= Op::GreaterEqual && scalar == Scalar::Bool) {
      return builder_.apply(
          inst->op, {builder_.convert(x, Scalar::U32), builder_.convert(inst->operand(1), Scalar::U32)});
    }
    return nullptr;
  }

  /// Direct3D clamps a NaN to the lower bound. Under naga, a driver may apply the bounds in either order.
  Value* clamp_from_below(const Inst* inst) {
    Value* raised = builder_.apply(Op::Max, {inst->operand(0), inst->operand(1)});
    return builder_.apply(Op::Min, {raised, inst->operand(2)});
  }

  /// `mix(a, b, t)` reads better than `mix(a, b, vec3f(t))`.
  Value* mix_by_scalar(const Inst* inst) {
    const Inst* splat = inst->operand(2)->as(Op::Construct);
    if (!splat || splat->name || splat->operand_count() != 1) return nullptr;
    return builder_.native({"mix", kPure, Op::Lerp}, inst->type,
                           {inst->operand(0), inst->operand(1), splat->operand(0)});
  }

  Value* by_component(string_view stem, const Native& function, const Inst* inst) {
    const auto body = [&](Builder& builder, List<Value*> parameters) {
      return builder.construct_each(inst->type, [&](u32 i) {
        return builder.native(function, module_.types.scalar(inst->type->scalar),
                              {builder.extract(parameters[0], i)});
      });
    };
    if (inst->type->is(TypeKind::Scalar)) return body(builder_, {inst->operand(0)});
    return helpers_.call(builder_, stem, {"x"}, {inst->operand(0)}, inst->type, body);
  }

  /// naga casts only between scalars of one width, so pairs of halves are packed and unpacked.
  Value* bitcast_halves(const Inst* inst) {
    Value* source = inst->operand(0);
    Types& types = module_.types;
    if (source->type->scalar == Scalar::F16) {
      Value* singles = builder_.convert(source, Scalar::F32);
      Value* words = builder_.construct_each(types.with_scalar(inst->type, Scalar::U32), [&](u32 i) {
        return builder_.native({"pack2x16float"}, types.uint32(),
                               {builder_.swizzle(singles, {2 * i, 2 * i + 1})});
      });
      return builder_.bitcast(words, inst->type);
    }
    if (inst->type->scalar != Scalar::F16) return nullptr;
    Value* words = builder_.bitcast(source, Scalar::U32);
    Value* pairs[2] = {};
    for (u32 i = 0; i < words->type->count; ++i) {
      pairs[i] =
          builder_.native({"unpack2x16float"}, types.vector(Scalar::F32, 2), {builder_.extract(words, i)});
    }
    Value* singles = builder_.construct(types.with_scalar(inst->type, Scalar::F32),
                                        List<Value*>(pairs, words->type->count));
    return builder_.convert(singles, Scalar::F16);
  }

  Module& module_;
  Builder builder_;
  HelperFunctions helpers_;
};

}  // namespace

void legalize_operations(Module& module) {
  Legalizer legalizer(module);
  for_each_inst(module, [&](Inst* inst) { legalizer.legalize(inst); });
}

}  // namespace refract::wgsl
