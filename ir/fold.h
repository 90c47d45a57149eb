#pragma once

#include "ir/builder.h"

namespace refract::ir {

/// A simpler value that equals this operation's, or null. Any instruction that takes is added by `builder`.
Value* fold(Builder& builder, Op op, const Type* type, List<Value*> operands, u32 immediate);

/// The same, for an instruction whose operands may have changed. Leaves `builder` ahead of it.
Value* refold(Inst* inst, Builder& builder);

}  // namespace refract::ir
