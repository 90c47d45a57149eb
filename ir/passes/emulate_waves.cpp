#include "ir/passes/emulate_waves.h"

#include "ir/clone.h"
#include "ir/helper_functions.h"
#include "ir/options.h"
#include "ir/stage_reach.h"

namespace refract::ir {

namespace {

bool is_bitwise(Op op) { return op == Op::And || op == Op::Or || op == Op::Xor; }

bool is_prefix(Op op) {
  return op == Op::WavePrefixSum || op == Op::WavePrefixProduct || op == Op::WaveMultiPrefix;
}

/// What combining no values gives.
Constant* identity_of(Module& module, Op combiner, const Type* type) {
  return module.integer(type, combiner == Op::Multiply ? 1 : combiner == Op::And ? -1 : 0);
}

Value* on_single_lane(Builder& b, const Inst* inst) {
  switch (inst->op) {
    case Op::WaveLaneIndex: return b.uint32(0);
    case Op::WaveLaneCount: return b.uint32(1);
    case Op::WaveIsFirstLane: return b.boolean(true);
    case Op::WaveBallot: return b.resize(b.convert(inst->operand(0), Scalar::U32), 4);
    case Op::WaveMatch: return b.resize(b.uint32(1), 4);
    default:
      return is_prefix(inst->op) ? identity_of(b.module, combiner_of(inst->op, inst), inst->type)
                                 : inst->operand(0);
  }
}

/// A wave operation of any scalar, made of ones on 32 bits.
Value* widened(Builder& b, Op op, Value* value, Value* lane = nullptr) {
  const auto across_lanes = [&](Value* bits) -> Value* {
    return lane ? b.add(op, bits->type, {bits, lane}) : b.add(op, bits->type, {bits});
  };
  const Scalar scalar = value->type->scalar;
  if (size_of(scalar) == 8) {
    return b.construct_each(value->type, [&](u32 i) {
      Value* words = b.bitcast(b.extract(value, i), b.types.vector(Scalar::U32, 2));
      return b.bitcast(across_lanes(words), b.types.scalar(scalar));
    });
  }
  const Scalar wide = is_float(scalar) ? scalar : is_signed(scalar) ? Scalar::I32 : Scalar::U32;
  return b.convert(across_lanes(b.convert(value, wide)), scalar);
}

Value* has_lane(Builder& b, Value* mask, Value* lane) {
  Value* word = b.index(mask, b.apply(Op::Divide, {lane, b.uint32(32)}));
  return b.convert(b.apply(Op::And, {b.apply(Op::ShiftRight, {word, lane}), b.uint32(1)}), Scalar::Bool);
}

/// Shows every active lane the value of each, lowest first. All of them take the same path.
void for_each_active_lane(Builder& b, Value* value, Callback<void(Value* lane, Value* theirs)> visit) {
  Value* active = b.add(Op::WaveBallot, b.types.vector(Scalar::U32, 4), {b.boolean(true)});
  active->name = b.module.name("active");
  b.repeat(b.add(Op::WaveLaneCount, b.types.uint32(), {}), [&](Value* lane) {
    b.if_then(has_lane(b, active, lane), [&] { visit(lane, widened(b, Op::WaveReadAt, value, lane)); });
  });
}

/// `parameters` are the value and, for a partitioned prefix, the partition's mask.
Value* combine_lanes(Builder& b, Op op, Op combiner, List<Value*> parameters) {
  Value* value = parameters[0];
  const bool is_idempotent = combiner == Op::Min || combiner == Op::Max;
  Value* total = b.var(value->type, b.module.name("total"),
                       is_idempotent ? value : identity_of(b.module, combiner, value->type));
  for_each_active_lane(b, value, [&](Value* lane, Value* theirs) {
    Value* counts = b.boolean(true);
    if (is_prefix(op)) counts = b.apply(Op::Less, {lane, b.add(Op::WaveLaneIndex, b.types.uint32(), {})});
    if (parameters.size() > 1) counts = b.apply(Op::And, {counts, has_lane(b, parameters[1], lane)});
    Value* before = b.load(total);
    b.store(total, b.select(counts, b.apply(combiner, {before, theirs}), before));
  });
  return b.load(total);
}

Value* match_lanes(Builder& b, Value* value) {
  const Type* mask = b.types.vector(Scalar::U32, 4);
  if (is_float(value->type->scalar)) {
    const u32 size = size_of(value->type->scalar);
    value = size == 8 ? b.bitcast(value, Scalar::U64) : b.bitcast(b.convert(value, Scalar::F32), Scalar::U32);
  }
  Value* matches = b.var(mask, b.module.name("matches"), b.module.zero(mask));
  for_each_active_lane(b, value, [&](Value* lane, Value* theirs) {
    Value* is_same = b.convert(b.all(b.apply(Op::Equal, {value, theirs})), Scalar::U32);
    Value* word = b.access(matches, b.apply(Op::Divide, {lane, b.uint32(32)}));
    b.store(word, b.apply(Op::Or, {b.load(word), b.apply(Op::ShiftLeft, {is_same, lane})}));
  });
  return b.load(matches);
}

/// Null if targets have the operation as it is.
Value* emulate(Builder& b, HelperFunctions& helpers, const Inst* inst) {
  const Op op = inst->op;
  if (op <= Op::WaveBallot) return nullptr;
  Value* operands[] = {inst->operand(0), inst->operand_count() > 1 ? inst->operand(1) : nullptr};
  const Scalar scalar = operands[0]->type->scalar;
  const Op combiner = combiner_of(op, inst);
  const bool mixes_words = size_of(scalar) == 8 && combiner != Op::Let && !is_bitwise(combiner);
  if (op == Op::WaveMatch || op == Op::WaveMultiPrefix || mixes_words) {
    constexpr string_view kNames[] = {"value", "lanes"};
    const string_view stem = op == Op::WaveMultiPrefix
                                 ? format(b.module.arena, "{}_{}", info(op).text, info(combiner).text)
                                 : info(op).text;
    return helpers.call(b, stem, {kNames, inst->operands.size()}, {operands, inst->operands.size()},
                        inst->type, [&](Builder& body, List<Value*> parameters) {
                          return op == Op::WaveMatch ? match_lanes(body, parameters[0])
                                                     : combine_lanes(body, op, combiner, parameters);
                        });
  }
  const bool is_native = scalar == Scalar::F16 || (scalar != Scalar::Bool && size_of(scalar) == 4);
  return is_native ? nullptr : widened(b, op, operands[0], operands[1]);
}

/// On Direct3D a helper lane is not active. Here it is a wave of its own, so that loops which
/// wait for every lane's turn still end.
void exclude_helper_lanes(Builder& b, Inst* inst) {
  Value* is_helper = b.add(Op::IsHelperLane, b.types.boolean(), {});
  inst->replace_with(b.if_else(
      is_helper, inst->type, [&] { return on_single_lane(b, inst); },
      [&]() -> Value* { return Cloner(b.module).clone(inst, b.position); }));
}

bool depends_on_active_lanes(const Inst* inst) {
  return inst->op >= Op::WaveIsFirstLane && inst->op < Op::QuadReadAt && inst->op != Op::WaveReadAt;
}

List<Inst*> wave_operations(Module& module) {
  Vec<Inst*> found(module.arena);
  for_each_inst(module, [&](Inst* inst) {
    if (is_wave(inst->op)) found.push(inst);
  });
  return found.list();
}

}  // namespace

Op combiner_of(Op op, const Inst* inst) {
  switch (op) {
    case Op::WaveSum:
    case Op::WavePrefixSum: return Op::Add;
    case Op::WaveProduct:
    case Op::WavePrefixProduct: return Op::Multiply;
    case Op::WaveMin: return Op::Min;
    case Op::WaveMax: return Op::Max;
    case Op::WaveAll:
    case Op::WaveAnd: return Op::And;
    case Op::WaveAny:
    case Op::WaveOr: return Op::Or;
    case Op::WaveXor: return Op::Xor;
    case Op::WaveMultiPrefix: return static_cast<Op>(inst->immediate);
    default: return Op::Let;
  }
}

bool may_use_waves(const Module& module) {
  for (u32 op = static_cast<u32>(Op::WaveLaneIndex); is_wave(static_cast<Op>(op)); ++op) {
    if (module.may_use(static_cast<Op>(op))) return true;
  }
  return false;
}

void emulate_waves(Module& module) {
  if (!may_use_waves(module)) return;
  const List<Inst*> alone =
      module.options.has_single_lane_waves
          ? wave_operations(module)
          : claim_for_stage(module, Stage::Vertex, [](const Inst* inst) { return is_wave(inst->op); });
  for (Inst* inst : alone) {
    Builder builder(module, inst);
    inst->replace_with(on_single_lane(builder, inst));
  }
  for (Inst* inst :
       claim_for_stage(module, Stage::Pixel, [](const Inst* any) { return depends_on_active_lanes(any); })) {
    Builder builder(module, inst);
    exclude_helper_lanes(builder, inst);
  }
  HelperFunctions helpers(module);
  for (Inst* inst : wave_operations(module)) {
    Builder builder(module, inst);
    if (Value* replacement = emulate(builder, helpers, inst)) inst->replace_with(replacement);
  }
}

}  // namespace refract::ir
