#include "sema/lower.h"

namespace refract::sema {

namespace {

/// Adds whatever may be stored through `pointer`.
void add_stored(ir::Value* pointer, Vec<ir::Value*>& worklist) {
  for (const ir::Use* use : pointer->uses()) {
    ir::Inst* user = use->user;
    if (user->op == ir::Op::Store || user->op == ir::Op::StoreSwizzle) worklist.push(user->operand(1));
    if (user->op == ir::Op::Access) worklist.push(user);
    if (user->op == ir::Op::Call) worklist.push(user->callee()->parameters[use->index() - 1]);
  }
}

void add_sources(ir::Value* value, Vec<ir::Value*>& worklist) {
  if (value->type->is(ir::TypeKind::Pointer)) add_stored(value, worklist);
  if (const auto* parameter = value->as<ir::Parameter>()) {
    u32 index = 0;
    while (parameter->function->parameters[index] != parameter) ++index;
    for (const ir::Use* call : parameter->function->uses()) worklist.push(call->user->operand(index + 1));
  } else if (const auto* function = value->as<ir::Function>()) {
    ir::for_each_inst(function->body, [&](ir::Inst* inst) {
      if (inst->op == ir::Op::Return && inst->operand_count() > 0) worklist.push(inst->operand(0));
    });
  } else if (auto* inst = value->as<ir::Inst>()) {
    inst->is_precise = true;
    for (const ir::Use& operand : inst->operands) worklist.push(operand.value);
    for (const ir::Block* block : inst->blocks) worklist.push(block->last);
  }
}

}  // namespace

void propagate_precision(Lowerer& lowerer) {
  lowerer.module.may_be_precise |= !lowerer.precise_values.empty();
  Set<const ir::Value*> seen(lowerer.arena);
  while (!lowerer.precise_values.empty()) {
    ir::Value* value = lowerer.precise_values.pop();
    if (seen.add(value)) add_sources(value, lowerer.precise_values);
  }
}

}  // namespace refract::sema
