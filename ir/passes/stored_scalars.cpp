#include "ir/passes/stored_scalars.h"

#include "ir/stage.h"

namespace refract::ir {
namespace {

/// A pixel shader's helper lanes fail every exchange, and see any value, so their retries must end.
constexpr u32 kPixelShaderRetries = 256;

bool has_pixel_shader(const Module& module) {
  for (const EntryPoint* entry : module.entries) {
    if (entry->stage == Stage::Pixel) return true;
  }
  return false;
}

Value* load_bits(Builder& builder, Value* pointer) {
  const Type* stored = pointer->type->element;
  if (!stored->is(TypeKind::Atomic)) return builder.load(pointer);
  return builder.add(Op::AtomicLoad, builder.types.scalar(stored->scalar), {pointer});
}

/// Repeats `attempt` until it gives true.
void retry(Builder& builder, bool is_bounded, Callback<Value*()> attempt) {
  const auto body = [&]() -> Value* {
    builder.if_then(attempt(), [&] { builder.add(Op::Break, nullptr, {}); });
    return nullptr;
  };
  if (is_bounded) return builder.repeat(builder.uint32(kPixelShaderRetries), [&](Value*) { body(); });
  const Inst* loop = builder.add_loop();
  builder.fill(loop->blocks[0], [&]() -> Value* { return builder.boolean(true); });
  builder.fill(loop->blocks[1], body);
  builder.fill(loop->blocks[2], []() -> Value* { return nullptr; });
}

Value* strong_exchange(Builder& builder, const MemoryRules& rules, Value* pointer, Value* expected,
                       Value* value) {
  if (!rules.weak_compare_exchange)
    return builder.add(Op::AtomicCompareExchange, value->type, {pointer, expected, value});
  Value* original = builder.var(value->type, builder.module.name("original"), expected);
  retry(builder, has_pixel_shader(builder.module), [&] {
    const WeakExchange attempt = rules.weak_compare_exchange(builder, pointer, expected, value);
    builder.store(original, attempt.found);
    Value* differs = builder.apply(Op::NotEqual, {builder.load(original), expected});
    return builder.apply(Op::Or, {attempt.has_exchanged, differs});
  });
  return builder.load(original);
}

/// Minimum or maximum on a word of the other signedness.
Value* extreme_by_exchange(Builder& builder, const MemoryRules& rules, Value* pointer,
                           const MemoryOperation& operation) {
  Value* first = load_bits(builder, pointer);
  Value* original = builder.var(first->type, builder.module.name("original"), first);
  retry(builder, false, [&] {
    Value* seen = builder.let(builder.load(original), builder.module.name("seen"));
    const Op keeps = operation.op == Op::AtomicMin ? Op::LessEqual : Op::GreaterEqual;
    builder.if_then(builder.apply(keeps, {builder.bitcast(seen, operation.type), operation.value}),
                    [&] { builder.add(Op::Break, nullptr, {}); });
    builder.store(original, strong_exchange(builder, rules, pointer, seen,
                                            builder.bitcast(operation.value, seen->type)));
    return builder.apply(Op::Equal, {builder.load(original), seen});
  });
  return builder.load(original);
}

}  // namespace

MemoryOperation MemoryOperation::of(const Inst* inst) {
  const u32 count = inst->operand_count();
  return {inst->op, inst->operand(0)->type->element, count > 1 ? inst->operand(count - 1) : nullptr,
          count > 2 ? inst->operand(1) : nullptr};
}

Value* reinterpret(Builder& builder, Value* value, const Type* type) {
  if (value->type == type) return value;
  if (value->type->has(Scalar::Bool) || type->has(Scalar::Bool)) return builder.convert(value, type->scalar);
  return builder.bitcast(value, type);
}

bool needs_retries(const MemoryRules& rules, const Type* stored, const MemoryOperation& operation) {
  if (operation.op == Op::AtomicCompareExchange) return rules.weak_compare_exchange != nullptr;
  return (operation.op == Op::AtomicMin || operation.op == Op::AtomicMax) &&
         stored->scalar != operation.type->scalar;
}

Value* perform_on_bits(Builder& builder, const MemoryRules& rules, Value* pointer,
                       const MemoryOperation& operation) {
  if (operation.is_load()) return reinterpret(builder, load_bits(builder, pointer), operation.type);

  const Type* stored = pointer->type->element;
  const bool is_atomic_type = stored->is(TypeKind::Atomic);
  const Type* bits = is_atomic_type ? builder.types.scalar(stored->scalar) : stored;
  Value* original = nullptr;
  if (operation.expected) {
    Value* expected = reinterpret(builder, operation.expected, bits);
    Value* value = reinterpret(builder, operation.value, bits);
    original = strong_exchange(builder, rules, pointer, expected, value);
  } else if (needs_retries(rules, stored, operation)) {
    original = extreme_by_exchange(builder, rules, pointer, operation);
  } else if (operation.is_store()) {
    Value* value = reinterpret(builder, operation.value, bits);
    builder.add(is_atomic_type ? Op::AtomicStore : Op::Store, nullptr, {pointer, value});
    return nullptr;
  } else {
    original = builder.add(operation.op, bits, {pointer, reinterpret(builder, operation.value, bits)});
  }
  return reinterpret(builder, original, operation.type);
}

void store_masked(Builder& builder, Value* bits, Value* mask,
                  Callback<Value*(const MemoryOperation&)> perform) {
  perform({Op::AtomicAnd, bits->type, builder.apply(Op::Not, {mask})});
  perform({Op::AtomicOr, bits->type, bits});
}

}  // namespace refract::ir
