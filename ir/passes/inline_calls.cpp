#include "ir/passes/inline_calls.h"

#include "ir/clone.h"

namespace refract::ir {
namespace {

/// Functions of at most this many instructions are copied into every caller.
constexpr u32 kSmall = 24;
/// Those up to this size are moved into their only caller. It bounds the work along a chain of calls.
constexpr u32 kLarge = 1000;
/// Inlining never nests blocks deeper than this, which is well within every target's limit.
constexpr u32 kMaxDepth = 16;

struct Summary {
  u32 size = 0;
  u32 depth = 0;
  bool returns_early = false;
};

u32 depth_of(const Inst* inst) {
  u32 depth = 0;
  while ((inst = inst->block->owner)) ++depth;
  return depth;
}

Summary summarize(const Function* function) {
  Summary summary{.returns_early = function->body->last->op != Op::Return};
  for_each_inst(function->body, [&](Inst* inst) {
    ++summary.size;
    if (!inst->blocks.empty()) summary.depth = max(summary.depth, depth_of(inst) + 1);
    summary.returns_early |= inst->op == Op::Return && inst->block != function->body;
  });
  return summary;
}

/// Turns the returns in a loop that runs once into breaks. A flag carries each out of the loops and switches
/// between.
class ReturnRewriter {
 public:
  ReturnRewriter(Module& module, Inst* wrapper, Inst* result)
      : module_(module), wrapper_(wrapper), result_(result) {}

  /// True if the block has a return.
  bool rewrite(Block* block, bool is_nested) {
    bool has_return = false;
    for (Inst* inst : block->insts()) {
      bool returns = false;
      for (Block* nested : inst->blocks) returns |= rewrite(nested, is_nested || inst->op != Op::If);
      has_return |= returns || inst->op == Op::Return;
      Builder builder(module_, inst);
      if (returns && inst->op != Op::If) {
        builder.move_after(inst);
        builder.if_then(builder.load(flag()), [&] { builder.add(Op::Break, nullptr, {}); });
      } else if (inst->op == Op::Return) {
        if (result_) builder.store(result_, inst->operand(0));
        if (is_nested) builder.store(flag(), builder.boolean(true));
        builder.add(Op::Break, nullptr, {});
        inst->remove();
      }
    }
    return has_return;
  }

 private:
  Inst* flag() {
    Builder builder(module_, wrapper_);
    if (!flag_)
      flag_ = builder.var(builder.types.boolean(), module_.name("has_returned"), builder.boolean(false));
    return flag_;
  }

  Module& module_;
  Inst* wrapper_;
  Inst* result_;
  Inst* flag_ = nullptr;
};

/// Puts the value of the `return` that lies just ahead of `call` in its place.
void take_result(Inst* call) {
  Inst* end = call->previous;
  if (!end->operands.empty()) call->replace_with(end->operand(0));
  end->remove();
}

/// An argument that will need a temporary takes its parameter's name.
void name_arguments(const Inst* call) {
  for (u32 i = 1; i < call->operand_count(); ++i) {
    const Parameter* parameter = call->callee()->parameters[i - 1];
    Inst* argument = call->operand(i)->as<Inst>();
    if (!argument || argument->name || !argument->type->is_numeric()) continue;
    if (!parameter->has_one_use() || parameter->first_use->user->block->owner)
      argument->name = parameter->name;
  }
}

/// For a function's only call. Nothing is copied, which matters along a chain of such calls.
void move_body(Inst* call) {
  const Function* callee = call->callee();
  for (u32 i = 1; i < call->operand_count(); ++i)
    callee->parameters[i - 1]->replace_uses_with(call->operand(i));
  move_insts(callee->body->first, call->block, call);
  take_result(call);
  call->remove();
}

}  // namespace

void inline_call(Module& module, Inst* call) {
  const Function* callee = call->callee();
  Cloner cloner(module);
  for (u32 i = 1; i < call->operand_count(); ++i) cloner.map(callee->parameters[i - 1], call->operand(i));
  Builder builder(module, call);
  const bool has_result = !call->type->is(TypeKind::Void);

  if (!summarize(callee).returns_early) {
    cloner.clone(callee->body, builder.position);
    take_result(call);
  } else {
    Inst* result = has_result ? builder.var(call->type, module.name("result")) : nullptr;
    Inst* wrapper = builder.add_loop();
    builder.fill(wrapper->blocks[0], [&] { return builder.boolean(true); });
    cloner.clone(callee->body, {wrapper->blocks[1]});
    builder.fill(wrapper->blocks[2], [&] { return builder.boolean(false); });
    ReturnRewriter(module, wrapper, result).rewrite(wrapper->blocks[1], false);
    if (has_result) call->replace_with(builder.load(result));
  }
  call->remove();
}

void inline_calls(Module& module) {
  if (!module.may_use(Op::Call)) return;
  Map<const Function*, Summary> summaries(module.arena);
  for (Function* function : callees_first(module, module.functions.list())) {
    for_each_inst(function->body, [&](Inst* inst) {
      if (inst->op != Op::Call || inst->callee()->linkage) return;
      const Summary callee = summaries.get(inst->callee());
      const bool is_worthwhile = callee.size <= (inst->callee()->has_one_use() ? kLarge : kSmall);
      if (!is_worthwhile || callee.returns_early || callee.depth + depth_of(inst) > kMaxDepth) return;
      name_arguments(inst);
      inst->callee()->has_one_use() ? move_body(inst) : inline_call(module, inst);
    });
    summaries[function] = summarize(function);
  }
  module.functions.remove_if([](const Function* function) { return !function->body->first; });
}

}  // namespace refract::ir
