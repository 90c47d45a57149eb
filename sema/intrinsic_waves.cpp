#include "sema/intrinsic_expansions.h"

namespace refract::sema::expand {

using ir::Builder;
using ir::Op;
using ir::Value;

Value* wave_all_equal(const Site& x) {
  Builder& b = x.builder;
  Value* same = b.apply(Op::Equal, {x[0], b.add(Op::WaveReadFirst, x[0]->type, x.inputs)});
  return b.construct_each(
      x.result, [&](u32 i) -> Value* { return b.add(Op::WaveAll, b.types.boolean(), {b.extract(same, i)}); });
}

Value* wave_count_bits(const Site& x) {
  Value* operands[] = {x.builder.convert(x[0], ir::Scalar::U32), x.inputs.back()};
  return x.builder.add(x.intrinsic.op, x.result, {operands, x.inputs.size()}, x.intrinsic.detail);
}

Value* wave_match(const Site& x) {
  Builder& b = x.builder;
  return fold_rows(b, Op::And, x[0],
                   [&](Value* row) -> Value* { return b.add(Op::WaveMatch, x.result, {row}); });
}

Value* quad_vote(const Site& x) {
  Builder& b = x.builder;
  Value* row = b.apply(x.intrinsic.op, {x[0], b.add(Op::QuadSwapX, x.result, x.inputs)});
  return b.apply(x.intrinsic.op, {row, b.add(Op::QuadSwapY, x.result, {row})});
}

}  // namespace refract::sema::expand
