#include "ir/passes/emulate_numbers.h"

#include "ir/number.h"

namespace refract::ir {
namespace {

constexpr Error<2> kWideInterface{"wide-interface", "'{}' is a 64-bit {}, which this target cannot express"};

}  // namespace

void rewrite_operations(Module& module, u32 scalars, Callback<Value*(Builder&, Inst*)> rewrite) {
  for_each_inst(module, [&](Inst* inst) {
    u32 touched = inst->type->scalars;
    for (const Use& use : inst->operands) touched |= use.value->type->scalars;
    if ((touched & scalars) == 0) return;
    Builder builder(module, inst);
    if (Value* replacement = rewrite(builder, inst)) inst->replace_with(replacement);
  });
}

Value* by_component(Builder& builder, const Inst* inst, Callback<Value*(List<Value*>)> component) {
  Value* results[4];
  for (u32 i = 0; i < inst->type->count; ++i) {
    Value* operands[3];
    for (u32 n = 0; n < inst->operand_count(); ++n) {
      Value* operand = inst->operand(n);
      operands[n] = operand->type->count == 1 ? operand : builder.extract(operand, i);
    }
    results[i] = component(List<Value*>(operands, inst->operand_count()));
  }
  // Unfolded, or components of one vector would become a swizzle again.
  return inst->type->count == 1
             ? results[0]
             : builder.add(Op::Construct, inst->type, List<Value*>(results, inst->type->count));
}

Value* expand_dot(Builder& builder, const Inst* inst, Callback<Value*(Op, List<Value*>)> apply) {
  Value* sum = nullptr;
  for (u32 i = 0; i < inst->operand(0)->type->count; ++i) {
    Value* product =
        apply(Op::Multiply, {builder.extract(inst->operand(0), i), builder.extract(inst->operand(1), i)});
    sum = sum ? apply(Op::Add, {sum, product}) : product;
  }
  return sum;
}

Value* clamp_to_range(Builder& builder, Value* wide, Scalar narrow) {
  const auto bound = [&](u64 bits) {
    return builder.module.integer(wide->type, decode_integer(narrow, bits));
  };
  if (is_unsigned(narrow)) return builder.apply(Op::Min, {wide, bound(all_ones(narrow))});
  return builder.apply(Op::Clamp, {wide, bound(sign_bit(narrow)), bound(sign_bit(narrow) - 1)});
}

void replace_scalars(Module& module, u32 scalars, Callback<const Type*(Scalar)> stand_in,
                     ConstantRule encode) {
  const auto rule = [&](const Type* type) -> const Type* {
    if ((type->scalars & scalars) == 0) return type;
    return type->is(TypeKind::Scalar) ? stand_in(type->scalar) : nullptr;
  };
  TypeMap types(module, rule);
  retype(module, types, [&](Constant* constant, const Type* type) {
    return constant->type->is(TypeKind::Scalar) ? encode(constant, type) : nullptr;
  });
}

bool check_interface(Module& module, u32 scalars) {
  for (const Global* global : module.globals) {
    const bool is_override = global->space == Space::Override;
    if ((global->type->scalars & scalars) == 0 || !(is_override || global->variable)) continue;
    module.context.diagnostics
        .report(global->loc, kWideInterface, global->name,
                is_override ? "specialization constant" : "stage variable")
        .note({}, "pass its two halves as 'uint's, and join them in the shader");
  }
  return !module.context.diagnostics.has_errors();
}

}  // namespace refract::ir
