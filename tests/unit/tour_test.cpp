// The pass that docs/tour/8-exercises.md works through.
#include <boost/test/unit_test.hpp>

#include "ir/builder.h"
#include "ir/options.h"
#include "ir/passes/pass_list.h"

namespace refract::ir {

namespace {

void expand_lerp(Module& module) {
  if (!module.may_use(Op::Lerp)) return;
  for_each_inst(module, [&](Inst* inst) {
    if (inst->op != Op::Lerp) return;
    Builder builder(module, inst);
    Value* from = inst->operand(0);
    Value* span = builder.apply(Op::Subtract, {inst->operand(1), from});
    Value* part = builder.apply(Op::Multiply, {span, inst->operand(2)});
    inst->replace_with(builder.apply(Op::Add, {from, part}));
  });
}

constexpr Pass kExpandLerp{"expand_lerp", expand_lerp, "Rewrites lerp as arithmetic."};

}  // namespace

BOOST_AUTO_TEST_CASE(the_tours_pass_keeps_the_value_of_lerp) {
  Arena arena;
  Context context(arena);
  const Options options;
  Module module(context, options);
  Builder builder(module);
  const Type* real = module.types.float32();
  builder.move_to_end(module.add_function(module.name("blend"), real, {})->body);
  const Inst* exit = builder.add_return(
      builder.add(Op::Lerp, real, {builder.float32(2), builder.float32(10), builder.float32(0.25F)}));

  BOOST_TEST_REQUIRE(run_passes(module, {kExpandLerp}));

  const Constant* folded = constant_of(exit->operand(0));
  BOOST_TEST_REQUIRE(folded != nullptr);
  BOOST_TEST(folded->real() == 4.0);
  BOOST_TEST(exit->previous == nullptr);
}

}  // namespace refract::ir
