#include "ir/passes/emulate_derivatives.h"

#include "ir/options.h"
#include "ir/stage_builder.h"
#include "ir/stage_reach.h"
#include "ir/texture_queries.h"

namespace refract::ir {

namespace {

constexpr Error<> kNoQuads{"derivative-without-quads",
                           "derivatives in a compute shader need threads that form quads"};

bool takes_derivatives(const Inst* inst) { return is_derivative(inst->op) || has_implicit_level(inst); }

bool may_take_derivatives(const Module& module) {
  for (u32 op = static_cast<u32>(Op::Ddx); is_derivative(static_cast<Op>(op)); ++op) {
    if (module.may_use(static_cast<Op>(op))) return true;
  }
  return has_textures(module);
}

/// `step` is how far apart the lanes are: one across, two down.
Value* coarse_difference(Builder& b, Value* value, u32 step) {
  Value* first = b.add(Op::QuadReadAt, value->type, {value, b.uint32(0)});
  return b.apply(Op::Subtract, {b.add(Op::QuadReadAt, value->type, {value, b.uint32(step)}), first});
}

Value* fine_difference(Builder& b, Value* value, u32 step) {
  Value* other = b.add(step == 1 ? Op::QuadSwapX : Op::QuadSwapY, value->type, {value});
  Value* side = b.apply(Op::And, {b.add(Op::WaveLaneIndex, b.types.uint32(), {}), b.uint32(step)});
  Value* forward = b.apply(Op::Subtract, {other, value});
  Value* backward = b.apply(Op::Subtract, {value, other});
  return b.select(b.convert(side, Scalar::Bool), backward, forward);
}

Value* derivative(Builder& b, Op op, Value* value) {
  switch (op) {
    case Op::DdxFine: return fine_difference(b, value, 1);
    case Op::DdyFine: return fine_difference(b, value, 2);
    case Op::Fwidth: {
      Value* across = b.apply(Op::Abs, {coarse_difference(b, value, 1)});
      return b.apply(Op::Add, {across, b.apply(Op::Abs, {coarse_difference(b, value, 2)})});
    }
    default: return coarse_difference(b, value, op == Op::Ddx || op == Op::DdxCoarse ? 1 : 2);
  }
}

void add_gradients(Builder& b, Inst* inst) {
  TextureCall call = TextureCall::of(inst);
  call.ddx = coarse_difference(b, call.coords, 1);
  call.ddy = coarse_difference(b, call.coords, 2);
  if (call.bias) {
    Value* scale = b.apply(Op::Exp2, {call.bias});
    call.ddx = b.apply(Op::Multiply, {call.ddx, scale});
    call.ddy = b.apply(Op::Multiply, {call.ddy, scale});
    call.bias = nullptr;
  }
  call.assign_to(b.module, inst);
}

void renumber_threads(Module& module, EntryPoint& entry) {
  Vec<Inst*> loads(module.arena);
  for (Global* input : entry.inputs) {
    for (const Use* use : input->uses()) loads.push(use->user);
  }
  Builder b(module);
  const u32* size = entry.workgroup_size;
  const Type* ids = b.types.vector(Scalar::U32, 3);
  const auto apply = [&](Op op, Value* value, u32 constant) {
    return b.apply(op, {value, b.uint32(constant)});
  };
  const auto mad = [&](Value* value, u32 factor, Value* addend) {
    return b.apply(Op::Add, {apply(Op::Multiply, value, factor), addend});
  };

  Value* group = load_system_value(b, entry, SystemValue::GroupId, ids, "group_id");
  Value* lane = load_system_value(b, entry, SystemValue::GroupIndex, b.types.uint32(), "lane");
  b.move_after(group->as<Inst>());
  Value* quad = b.let(apply(Op::Divide, lane, 4), module.name("quad"));
  Value* x = mad(apply(Op::Remainder, quad, size[0] / 2), 2, apply(Op::Remainder, lane, 2));
  Value* row =
      mad(apply(Op::Divide, quad, size[0] / 2), 2, apply(Op::Remainder, apply(Op::Divide, lane, 2), 2));
  Value* thread = b.construct(ids, {x, apply(Op::Remainder, row, size[1]), apply(Op::Divide, row, size[1])});
  Value* index = mad(row, size[0], x);
  Value* extent = b.construct(ids, {b.uint32(size[0]), b.uint32(size[1]), b.uint32(size[2])});
  Value* global = b.apply(Op::Add, {b.apply(Op::Multiply, {group, extent}), thread});

  for (Inst* load : loads) {
    const SystemValue read = load->operand(0)->as<Global>()->variable->system_value;
    if (read == SystemValue::GroupThreadId) load->replace_with(thread);
    if (read == SystemValue::GroupIndex) load->replace_with(index);
    if (read == SystemValue::DispatchThreadId) load->replace_with(global);
  }
}

void form_quads(Module& module, EntryPoint& entry) {
  Loc first;
  for_each_reached_inst(module, entry, [&](Inst* inst) {
    if (!first && takes_derivatives(inst)) first = inst->loc;
  });
  if (!first) return;
  const u32* size = entry.workgroup_size;
  const bool is_line = size[1] == 1 && size[2] == 1;
  if (module.options.has_single_lane_waves) {
    module.context.diagnostics.report(first, kNoQuads)
        .note({}, "'--waves single' leaves a thread no neighbours");
  } else if (is_line ? size[0] % 4 != 0 : size[0] % 2 != 0 || size[1] % 2 != 0) {
    module.context.diagnostics.report(first, kNoQuads)
        .note(entry.function->loc, "give numthreads an even x and y, or a line of a multiple of four")
        .note({}, "to sample without derivatives, use SampleLevel");
  } else if (!is_line && size[0] > 2) {
    renumber_threads(module, entry);
  }
}

}  // namespace

void emulate_derivatives(Module& module) {
  if (!may_take_derivatives(module)) return;
  for (EntryPoint* entry : module.entries) {
    if (entry->stage == Stage::Compute) form_quads(module, *entry);
  }
  for (Inst* inst :
       claim_for_stage(module, Stage::Compute, [](const Inst* any) { return takes_derivatives(any); })) {
    Builder builder(module, inst);
    if (is_derivative(inst->op)) {
      inst->replace_with(derivative(builder, inst->op, inst->operand(0)));
    } else {
      add_gradients(builder, inst);
    }
  }
}

}  // namespace refract::ir
