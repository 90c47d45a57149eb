#include "ir/passes/dispatch_resource.h"

#include "ir/clone.h"
#include "ir/texture_call.h"

namespace refract::ir {
namespace {

void give_gradients(Module& module, Inst* sample) {
  Builder builder(module, sample);
  TextureCall call = TextureCall::of(sample);
  call.ddx = builder.apply(Op::Ddx, {call.coords});
  call.ddy = builder.apply(Op::Ddy, {call.coords});
  if (call.bias) {
    Value* scale = builder.apply(Op::Exp2, {call.bias});
    call.ddx = builder.apply(Op::Multiply, {call.ddx, scale});
    call.ddy = builder.apply(Op::Multiply, {call.ddy, scale});
    call.bias = nullptr;
  }
  call.assign_to(module, sample);
}

struct Dispatcher {
  Module& module;
  Inst* operation;
  Value* selector;
  List<u32> labels;
  Callback<void(Inst*, u32)> bind;

  Constant* label(u32 position) const { return module.integer(selector->type, labels[position]); }

  /// Copies `inst`, and the path that leads to it from the operation.
  Inst* copy_path(const Inst* inst, Builder::Position place, u32 position) const {
    Cloner cloner(module);
    if (inst != operation)
      cloner.map(inst->operand(0), copy_path(inst->operand(0)->as<Inst>(), place, position));
    Inst* copy = cloner.clone(inst, place);
    copy->name = {};
    if (inst == operation) bind(copy, position);
    return copy;
  }

  void select_among_all() const {
    Builder builder(module, operation);
    const u32 last = labels.count() - 1;
    Value* result = nullptr;
    for (u32 i = last + 1; i-- > 0;) {
      Inst* copy = copy_path(operation, builder.position, i);
      result =
          i == last ? copy : builder.select(builder.apply(Op::Equal, {selector, label(i)}), copy, result);
    }
    operation->replace_with(result);
  }

  void switch_around(Inst* inst) const {
    if (inst->type->is(TypeKind::Pointer)) {
      while (inst->is_used()) switch_around(inst->first_use->user);
      inst->remove();
      return;
    }
    Builder builder(module, inst);
    const bool has_result = inst->is_used();
    Inst* choice = builder.add_switch(selector, labels.count(), has_result ? inst->type : nullptr);
    for (u32 i = 0; i < labels.count(); ++i) {
      Block* block = choice->blocks[i];
      block->is_default = i + 1 == labels.count();
      if (!block->is_default) block->labels = module.arena.copy<Constant*>({label(i)});
      builder.fill(block, [&]() -> Value* {
        Inst* copy = copy_path(inst, builder.position, i);
        return has_result ? copy : nullptr;
      });
    }
    has_result ? inst->replace_with(choice) : inst->remove();
  }
};

}  // namespace

void dispatch_resource(Module& module, Inst* inst, Value* selector, List<u32> labels,
                       Callback<void(Inst* copy, u32 position)> bind) {
  if (inst->op == Op::Sample && (inst->effects() & kConvergent)) give_gradients(module, inst);
  const Dispatcher dispatcher{module, inst, selector, labels, bind};
  if (inst->effects() & kConvergent) {
    dispatcher.select_among_all();
  } else {
    dispatcher.switch_around(inst);
  }
}

}  // namespace refract::ir
