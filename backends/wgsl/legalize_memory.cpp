#include "backends/wgsl/legalize_memory.h"

#include "ir/builder.h"
#include "ir/memory_rules.h"
#include "ir/passes/lower_atomics.h"
#include "ir/passes/lower_buffers.h"

namespace refract::wgsl {
namespace {

constexpr ir::Native kCompareExchange{"atomicCompareExchangeWeak", ir::kReads | ir::kWrites,
                                      ir::Op::AtomicCompareExchange};
constexpr ir::Native kOldValue{"$0.old_value", ir::kPure, ir::Op::Let};
constexpr ir::Native kExchanged{"$0.exchanged", ir::kPure, ir::Op::Equal};

/// WGSL gives the result's struct no name, so it passes for a word here, and is only ever a `let`.
ir::WeakExchange weak_compare_exchange(ir::Builder& builder, ir::Value* pointer, ir::Value* expected,
                                       ir::Value* value) {
  ir::Inst* attempt = builder.native(kCompareExchange, value->type, {pointer, expected, value});
  attempt->name = builder.module.name("attempt");
  return {builder.native(kOldValue, value->type, {attempt}),
          builder.native(kExchanged, builder.types.boolean(), {attempt, expected})};
}

constexpr ir::MemoryRules kRules{
    .target = "WGSL",
    .extra_scalars = ir::bit_of(ir::Scalar::F16),
    .uniform_aggregates = ir::Aggregates::MustFillRows,
    .has_member_sizes = true,
    .has_atomic_types = true,
    .stores_whole_vectors = true,
    .has_only_atomic_coherence = true,
    .weak_compare_exchange = weak_compare_exchange,
};

}  // namespace

void legalize_memory(ir::Module& module) {
  ir::lower_buffers(module, kRules);
  if (!module.context.diagnostics.has_errors()) ir::lower_atomics(module, kRules);
}

}  // namespace refract::wgsl
