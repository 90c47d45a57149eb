#pragma once

#include "ir/builder.h"
#include "ir/memory_rules.h"

/// Loads, stores and atomics on one scalar or vector whose stored type is not its own.
namespace refract::ir {

/// A load, store or atomic, without its pointer.
struct MemoryOperation {
  Op op = Op::Load;
  const Type* type = nullptr;  // Of what it reads or writes.
  Value* value = nullptr;
  Value* expected = nullptr;  // Of a compare-exchange.

  static MemoryOperation of(const Inst* inst);
  bool is_load() const { return op == Op::Load; }
  bool is_store() const { return op == Op::Store; }
};

/// What a `type` of the same size has the bits of `value`. A bool is a word, true if it is not zero.
Value* reinterpret(Builder& builder, Value* value, const Type* type);

/// Does `operation` to the same bytes as another type. Null for a store.
Value* perform_on_bits(Builder& builder, const MemoryRules& rules, Value* pointer,
                       const MemoryOperation& operation);

/// Whether that takes a loop, when the pointer is to a `stored`.
bool needs_retries(const MemoryRules& rules, const Type* stored, const MemoryOperation& operation);

/// Makes the bits of a word that are in `mask` those of `bits`, which has no others, without
/// undoing what other threads do to the rest. `perform` does one operation to the word.
void store_masked(Builder& builder, Value* bits, Value* mask,
                  Callback<Value*(const MemoryOperation&)> perform);

}  // namespace refract::ir
