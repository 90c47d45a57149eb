#pragma once

#include "ir/ir.h"

/// Where control goes, and the values that it carries there.
///
/// Paths join right after an `if`, `switch` or `loop`, and at the start of a loop's header and latch.
/// Phis stand first at such a place. Each jump to it has an *argument* for each phi, after its own
/// operands. A `loop` is itself the jump to its header.
namespace refract::ir {

constexpr bool is_jump(Op op) { return op == Op::Loop || (op >= Op::Yield && op <= Op::Continue); }

/// Each is the first instruction that runs there.
struct Destinations {
  Inst* construct = nullptr;  // What the jump enters, repeats or leaves.
  Inst* usual = nullptr;
  Inst* if_false = nullptr;  // Only for a loop's test, whose arguments for this place come last.
};

Destinations destinations_of(Inst* jump);

/// How many operands are not arguments.
u32 own_operand_count(const Inst* inst);
inline bool is_argument(const Use& use) { return use.index() >= own_operand_count(use.user); }

/// Visits the phis from `first` on. The visitor may remove the one that it is given.
void for_each_phi(Inst* first, Callback<void(Inst* phi)> visit);

/// Visits nothing unless `inst` is a jump.
void for_each_argument(Inst* inst, Callback<void(Inst* phi, Use& argument)> visit);

/// Finds the arguments of each phi. One whose jump is removed afterwards has a null value.
class Arguments {
 public:
  explicit Arguments(Module& module);

  List<Use*> of(const Inst* phi) const;

 private:
  Map<const Inst*, Vec<Use*>*> lists_;
};

}  // namespace refract::ir
