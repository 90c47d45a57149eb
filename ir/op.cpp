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

std::optional<Op> find_op(string_view text) {
  for (const OpInfo& op : kOps) {
    if (text == op.text) return static_cast<Op>(&op - kOps);
  }
  return {};
}

}  // namespace refract::ir
