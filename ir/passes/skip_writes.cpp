#include "ir/passes/skip_writes.h"

namespace refract::ir {

bool writes_resource(const Inst* inst) {
  if (inst->op == Op::TextureStore || inst->op == Op::IncrementCounter || inst->op == Op::DecrementCounter)
    return true;
  if (is_atomic(inst->op)) return true;
  if (inst->op != Op::Store) return false;
  Value* root = root_of(inst->operand(0));
  const Global* global = root->as<Global>();
  return global ? global->space == Space::Storage : root->as(Op::BufferData) || root->as(Op::BufferAt);
}

void skip_if_set(Builder& builder, Global* flag, Inst* write) {
  Inst* branch = builder.add_if(builder.apply(Op::Not, {builder.load(flag)}), write->type);
  write->replace_uses_with(branch);
  write->unlink();
  builder.fill(branch->blocks[0], [&]() -> Value* {
    branch->blocks[0]->insert(write, nullptr);
    return write;
  });
  builder.fill(branch->blocks[1], [&]() -> Value* {
    // An exchange seems to succeed, so that a loop that retries it ends.
    if (write->op == Op::AtomicCompareExchange) return write->operand(1);
    return write->type->is(TypeKind::Void) ? nullptr : builder.module.zero(write->type);
  });
}

}  // namespace refract::ir
