#include "ir/passes/guard_texture_access.h"

#include "ir/options.h"
#include "ir/texture_queries.h"

namespace refract::ir {

namespace {

/// Null if the access cannot be out of range: every texture has its first texel.
Value* is_in_range(Builder& builder, const TextureCall& call) {
  Value* inside = nullptr;
  const auto require_below = [&](Value* index, Value* limit) {
    // As unsigned, a negative index is too large.
    Value* below = builder.all(builder.apply(Op::Less, {builder.convert(index, Scalar::U32), limit}));
    inside = inside ? builder.apply(Op::And, {inside, below}) : below;
  };
  const auto require_counted = [&](Value* index, Op count) {
    if (!is_absent_or_zero(index)) require_below(index, texture_count(builder, count, call.texture));
  };
  if (!is_absent_or_zero(call.coords)) {
    require_below(call.coords, texture_size(builder, call.texture, call.level));
  }
  require_counted(call.layer, Op::TextureLayers);
  require_counted(call.level, Op::TextureLevels);
  require_counted(call.sample, Op::TextureSamples);
  return inside;
}

void guard(Builder& builder, Inst* inst) {
  if (inst->op != Op::TextureLoad && inst->op != Op::TextureStore && inst->op != Op::TextureSize) return;
  const TextureCall call = TextureCall::of(inst);
  Value* inside = is_in_range(builder, call);
  if (!inside) return;
  if (inst->op == Op::TextureStore) {
    builder.if_then(inside, [&] { call.add(builder, Op::TextureStore, inst->type); });
    inst->remove();
  } else {
    inst->replace_with(
        builder.select(inside, call.add(builder, inst->op, inst->type), builder.module.zero(inst->type)));
  }
}

}  // namespace

void guard_texture_access(Module& module) {
  if (!module.options.checks_bounds) return;
  for_each_texture_inst(module, [](Builder& builder, Inst* inst) { guard(builder, inst); });
}

}  // namespace refract::ir
