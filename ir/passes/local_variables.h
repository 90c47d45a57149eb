#pragma once

#include "ir/builder.h"

/// What the passes that turn locals into values share.
namespace refract::ir {

inline bool is_store(const Inst* inst) { return inst->op == Op::Store || inst->op == Op::StoreSwizzle; }

/// False too for a `precise` or narrowed local, which must stay between a value and its uses.
bool is_plain_local(Value* pointer);

/// Whether it is an `Access` at a constant index that is in range.
bool is_fixed_access(const Inst* inst);

/// What `pointer`, a chain of fixed accesses, points to when its variable holds `whole`.
Value* part_at(Builder& builder, Value* whole, Value* pointer);

void remove_with_users(Inst* inst);

}  // namespace refract::ir
