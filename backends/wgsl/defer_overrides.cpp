#include "backends/wgsl/defer_overrides.h"

#include "ir/helper_functions.h"

namespace refract::wgsl {

using namespace ir;

namespace {

/// Whether some value of that operand is an error in an expression that WGSL evaluates early.
bool may_fail(const Inst* inst, u32 operand, bool is_all_early) {
  switch (inst->op) {
    case Op::Divide:
    case Op::Remainder: return operand == 1 && (is_all_early || is_integer(inst->type->scalar));
    case Op::ShiftLeft: return operand == 1 || is_all_early;
    case Op::ShiftRight:
    case Op::Index:
    case Op::Access: return operand == 1;
    case Op::Clamp: return operand > 0;
    case Op::SmoothStep: return operand < 2;
    case Op::Convert: return is_all_early && inst->type->scalar == Scalar::F16;
    case Op::Bitcast: return is_all_early && is_float(inst->type->scalar);
    case Op::Add:
    case Op::Subtract:
    case Op::Multiply:
    case Op::Dot:
    case Op::Length:
    case Op::Distance: return is_all_early && is_float(inst->type->scalar);
    case Op::Normalize: return is_all_early;
    default: return is_all_early && inst->op >= Op::Sqrt && inst->op <= Op::Cosh;
  }
}

}  // namespace

void defer_overrides(Module& module) {
  Set<const Value*> early(module.arena);
  for (const Global* global : module.globals) {
    if (global->space == Space::Override) early.add(global);
  }
  if (early.size() == 0) return;

  HelperFunctions helpers(module);
  const auto identity = [](Builder& /*builder*/, List<Value*> parameters) { return parameters[0]; };
  for_each_inst(module, [&](Inst* inst) {
    if (inst->op >= Op::Var && inst->op != Op::Access) return;
    bool is_all_early = true;
    for (const Use& use : inst->operands) is_all_early &= early.contains(use.value) || constant_of(use.value);
    bool has_override = false;
    for (Use& use : inst->operands) {
      if (!early.contains(use.value)) continue;
      has_override = true;
      if (!may_fail(inst, use.index(), is_all_early)) continue;
      Builder builder(module, inst);
      use.set(helpers.call(builder, "at_run_time", {"value"}, {use.value}, use.value->type, identity));
      is_all_early = false;
    }
    if (has_override && is_all_early) early.add(inst);
  });
}

}  // namespace refract::wgsl
