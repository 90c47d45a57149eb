#include "ir/passes/protect_precise.h"

#include "ir/helper_functions.h"
#include "ir/options.h"
#include "ir/stage_builder.h"

namespace refract::ir {
namespace {

bool is_rounded(const Inst* inst) {
  const bool is_arithmetic =
      (inst->op >= Op::Add && inst->op <= Op::Remainder) || (inst->op >= Op::Sqrt && inst->op <= Op::Radians);
  return is_arithmetic && inst->type->is_scalar_or_vector() && is_float(inst->type->scalar);
}

/// Some number that is known only when the shader runs.
Value* load_unknown(Builder& builder, EntryPoint& entry) {
  Types& types = builder.types;
  if (entry.stage == Stage::Vertex) {
    return load_system_value(builder, entry, SystemValue::InstanceId, types.uint32(), "instance_index");
  }
  if (entry.stage == Stage::Compute) {
    return builder.extract(
        load_system_value(builder, entry, SystemValue::GroupId, types.vector(Scalar::U32, 3), "group_id"), 0);
  }
  Value* position =
      load_system_value(builder, entry, SystemValue::Position, types.vector(Scalar::F32, 4), "position");
  return builder.bitcast(builder.extract(position, 0), Scalar::U32);
}

/// `n * (n * n + 3)` is even for every `n`, which takes more than tracking bits to see.
Value* zero_from(Builder& builder, Value* n) {
  Value* factor = builder.apply(Op::Add, {builder.apply(Op::Multiply, {n, n}), builder.uint32(3)});
  return builder.apply(Op::And, {builder.apply(Op::Multiply, {n, factor}), builder.uint32(1)});
}

Global* add_opaque_zero(Module& module, LoadUnknown unknown) {
  Global* zero = module.add_global(Space::Private, module.types.uint32(), module.name("opaque_zero"));
  for (EntryPoint* entry : module.entries) {
    Builder builder(module);
    builder.store(zero, zero_from(builder, unknown(builder, *entry)));
  }
  return zero;
}

}  // namespace

void protect_precise(Module& module) {
  protect_precise_using(module,
                        [](Builder& builder, EntryPoint& entry) { return load_unknown(builder, entry); });
}

void protect_precise_using(Module& module, LoadUnknown unknown) {
  if (!module.may_be_precise && !module.options.is_ieee_strict) return;
  Vec<Inst*> results(module.arena);
  for_each_inst(module, [&](Inst* inst) {
    if ((inst->is_precise || module.options.is_ieee_strict) && is_rounded(inst)) results.push(inst);
  });
  if (results.empty()) return;

  // A library has no entry point to compute the zero once.
  Global* zero = module.entries[0]->is_library ? nullptr : add_opaque_zero(module, unknown);
  const auto body = [&](Builder& builder, List<Value*> parameters) {
    Value* bits = builder.bitcast(builder.convert(parameters[0], Scalar::F32), Scalar::U32);
    Value* nothing = zero ? builder.load(zero) : zero_from(builder, bits);
    Value* same = builder.bitcast(builder.apply(Op::Or, {bits, nothing}), Scalar::F32);
    return builder.convert(same, parameters[0]->type->scalar);
  };
  HelperFunctions helpers(module);
  for (Inst* inst : results) {
    Builder builder(module);
    builder.move_after(inst);
    Value* call = helpers.call(builder, "rounded", {"x"}, {module.zero(inst->type)}, inst->type, body);
    inst->replace_uses_with(call);
    call->as<Inst>()->set_operand(1, inst);
    call->name = inst->name;
    inst->name = {};
  }
}

}  // namespace refract::ir
