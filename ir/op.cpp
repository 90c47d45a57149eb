#include "ir/op.h"

namespace refract::ir {
namespace {

constexpr OpInfo kOps[] = {
#define OP(name, text, effects) {text, effects},
#include "ir/ops.def"
#undef OP
};

}  // namespace

const OpInfo& info(Op op) { return kOps[static_cast<u32>(op)]; }
List<OpInfo> all_ops() { return kOps; }

}  // namespace refract::ir
