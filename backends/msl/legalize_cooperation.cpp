#include "backends/msl/legalize_cooperation.h"

#include "backends/msl/program.h"
#include "ir/helper_functions.h"
#include "ir/resource.h"
#include "ir/stage_reach.h"

namespace refract::msl {

using namespace ir;

namespace {

constexpr Native kVotes{"simd_vote::vote_t(simd_ballot($0))", kConvergent};

/// A vote's bits past the last lane are undefined.
Value* ballot(Builder& b, List<Value*> in) {
  const Type* bits = b.types.scalar(Scalar::U64);
  Value* votes = b.let(b.native(kVotes, bits, {in[0]}), b.module.name("votes"));
  Value* lanes =
      b.apply(Op::ShiftRight, {b.module.integer(bits, -1), b.apply(Op::Subtract, {b.uint32(64), in[1]})});
  return b.resize(b.bitcast(b.apply(Op::And, {votes, lanes}), b.types.vector(Scalar::U32, 2)), 4);
}

void mask_ballots(Module& module) {
  Vec<Inst*> ballots(module.arena);
  for_each_inst(module, [&](Inst* inst) {
    if (inst->op == Op::WaveBallot) ballots.push(inst);
  });
  HelperFunctions helpers(module, HelperFunctions::kNamesAreStems);
  for (Inst* inst : ballots) {
    Builder b(module, inst);
    Value* count = b.add(Op::WaveLaneCount, b.types.uint32(), {});
    inst->replace_with(
        helpers.call(b, "wave_ballot", {"vote", "count"}, {inst->operand(0), count}, inst->type, &ballot));
  }
}

void legalize_barriers(Module& module) {
  for (Inst* inst :
       claim_for_stage(module, Stage::Vertex, [](const Inst* any) { return any->op == Op::Barrier; }))
    inst->remove();

  bool is_coherent = false;
  for (const Global* global : module.globals)
    is_coherent |= global->resource && global->resource->is_globally_coherent;
  if (!is_coherent || module.options.msl_version < kHasMemoryModel) return;
  // `threadgroup_barrier` orders memory only for its own threadgroup.
  for_each_inst(module, [&](Inst* inst) {
    if (inst->op == Op::Barrier && (inst->immediate & kGroupSync) && (inst->immediate & kDeviceMemory))
      Builder(module, inst).add(Op::Barrier, nullptr, {}, kDeviceMemory);
  });
}

/// A library has no entry point to take it from, so it is the caller's to pass, as a `static` is.
void load_lane_number(Module& module, Op op, SystemValue source, string_view name) {
  if (!module.entries[0]->is_library) return replace_with_system_value(module, op, source, name);
  if (!module.may_use(op)) return;
  Global* number = module.add_global(Space::Private, module.types.uint32(), module.name(name));
  for_each_inst(module, [&](Inst* inst) {
    if (inst->op == op) inst->replace_with(Builder(module, inst).load(number));
  });
}

}  // namespace

void legalize_cooperation(Module& module) {
  if (module.may_use(Op::Barrier)) legalize_barriers(module);
  if (module.may_use(Op::WaveBallot)) mask_ballots(module);
  load_lane_number(module, Op::WaveLaneIndex, SystemValue::WaveLaneIndex, "lane_index");
  load_lane_number(module, Op::WaveLaneCount, SystemValue::WaveLaneCount, "lane_count");
}

}  // namespace refract::msl
