#include "ir/passes/widen_swizzle_stores.h"

#include "ir/builder.h"

namespace refract::ir {
namespace {

void widen(Module& module, Inst* store) {
  Builder builder(module, store);
  Value* pointer = store->operand(0);
  Value* given = store->operand(1);
  Value* old = builder.load(pointer);
  const u32 width = old->type->count;
  Value* sources[4] = {old, old, old, old};
  u32 lanes[4] = {0, 1, 2, 3};
  for (u32 i = 0; i < given->type->count; ++i) {
    sources[lane_of(store->immediate, i)] = given;
    lanes[lane_of(store->immediate, i)] = i;
  }
  Vec<Value*> runs(module.arena);
  for (u32 start = 0, end = 1; start < width; ++end) {
    if (end < width && sources[end] == sources[start]) continue;
    runs.push(builder.swizzle(sources[start], List<u32>(lanes + start, end - start)));
    start = end;
  }
  builder.store(pointer, builder.construct(old->type, runs.list()));
  store->remove();
}

}  // namespace

void widen_swizzle_stores(Module& module) {
  if (!module.may_use(Op::StoreSwizzle)) return;
  for_each_inst(module, [&](Inst* inst) {
    if (inst->op == Op::StoreSwizzle) widen(module, inst);
  });
}

}  // namespace refract::ir
