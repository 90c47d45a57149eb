#include "backends/msl/legalize_memory.h"

#include "backends/msl/program.h"
#include "ir/builder.h"
#include "ir/memory_rules.h"
#include "ir/passes/lower_atomics.h"
#include "ir/passes/lower_buffers.h"

namespace refract::msl {

using namespace ir;

namespace {

constexpr Native kCompareExchange{
    "atomic_compare_exchange_weak_explicit(&$0, &$1, $2, memory_order_relaxed, memory_order_relaxed)",
    kReads | kWrites, Op::AtomicCompareExchange};

WeakExchange weak_compare_exchange(Builder& builder, Value* pointer, Value* expected, Value* value) {
  Value* found = builder.var(value->type, builder.module.name("found"), expected);
  Inst* has_exchanged = builder.native(kCompareExchange, builder.types.boolean(), {pointer, found, value});
  has_exchanged->name = builder.module.name("has_exchanged");
  return {builder.load(found), has_exchanged};
}

// A double has the bytes of the `ulong` that will stand for it.
constexpr MemoryRules kRules{
    .target = "MSL",
    .extra_scalars = bit_of(Scalar::I16) | bit_of(Scalar::U16) | bit_of(Scalar::F16) | bit_of(Scalar::I64) |
                     bit_of(Scalar::U64) | bit_of(Scalar::F64),
    .has_packed_vectors = true,
    .has_atomic_types = true,
    .stores_whole_vectors = true,
    .weak_compare_exchange = weak_compare_exchange,
};

}  // namespace

void legalize_memory(Module& module) {
  MemoryRules rules = kRules;
  rules.has_only_atomic_coherence = module.options.msl_version < kHasMemoryModel;
  lower_buffers(module, rules);
  if (!module.context.diagnostics.has_errors()) lower_atomics(module, kRules);
}

}  // namespace refract::msl
