#include "ir/passes/guard_texture_access.h"

#include "ir/helper_functions.h"
#include "ir/options.h"
#include "ir/texture_queries.h"

namespace refract::ir {

namespace {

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

Value* guarded(Builder& builder, const Inst* inst, const TextureCall& call) {
  Value* inside = is_in_range(builder, call);
  if (inst->op != Op::TextureStore) {
    return builder.select(inside, call.add(builder, inst->op, inst->type), builder.module.zero(inst->type));
  }
  builder.if_then(inside, [&] { call.add(builder, inst->op, inst->type); });
  return nullptr;
}

/// Calls a function that is named for the texture, so that the guard is written once.
Value* call_accessor(Builder& builder, HelperFunctions& accessors, const Inst* inst, TextureCall call) {
  if (is_absent_or_zero(call.level)) call.level = nullptr;
  Value** const operands[] = {&call.coords, &call.layer, &call.level, &call.sample, &call.texel};
  constexpr string_view kNames[] = {"coords", "layer", "level", "sample_index", "texel"};
  Vec<Value*> arguments(builder.module.arena);
  Vec<string_view> names(builder.module.arena);
  for (size_t i = 0; i < std::size(operands); ++i) {
    Value* operand = *operands[i];
    if (!operand) continue;
    arguments.push(operands[i] == &call.texel ? operand
                                              : builder.convert(operand, call.coords->type->scalar));
    names.push(kNames[i]);
  }
  const string_view stem = format(builder.module.arena, "{}_{}{}", call.texel ? "store" : "load",
                                  call.texture->name, call.level ? "_level" : "");
  return accessors.call(builder, stem, names.list(), arguments.list(), inst->type,
                        [&](Builder& body, List<Value*> parameters) {
                          size_t next = 0;
                          for (Value** operand : operands) {
                            if (*operand) *operand = parameters[next++];
                          }
                          return guarded(body, inst, call);
                        });
}

/// Every texture has its first texel.
bool may_be_out_of_range(const Inst* inst) {
  if (inst->op != Op::TextureLoad && inst->op != Op::TextureStore && inst->op != Op::TextureSize)
    return false;
  const TextureCall call = TextureCall::of(inst);
  for (Value* index : {call.coords, call.layer, call.level, call.sample}) {
    if (!is_absent_or_zero(index)) return true;
  }
  return false;
}

}  // namespace

void guard_texture_access(Module& module) {
  guard_texture_access_where(module, [](const Inst*) { return true; });
}

void guard_texture_access_where(Module& module, Callback<bool(const Inst*)> needs_guard) {
  if (!module.options.checks_bounds) return;
  Vec<Inst*> accesses(module.arena);
  for_each_texture_inst(module, [&](Builder&, Inst* inst) {
    if (may_be_out_of_range(inst) && needs_guard(inst)) accesses.push(inst);
  });
  Map<const Value*, HelperFunctions*> accessors(module.arena);
  for (Inst* inst : accesses) {
    Builder builder(module, inst);
    const TextureCall call = TextureCall::of(inst);
    Value* result = nullptr;
    if (inst->op == Op::TextureSize || !call.texture->as<Global>()) {
      result = guarded(builder, inst, call);
    } else {
      HelperFunctions*& own = accessors[call.texture];
      if (!own) own = module.arena.make<HelperFunctions>(module, HelperFunctions::kNamesAreStems);
      result = call_accessor(builder, *own, inst, call);
    }
    if (inst->op == Op::TextureStore) {
      inst->remove();
    } else {
      inst->replace_with(result);
    }
  }
}

}  // namespace refract::ir
