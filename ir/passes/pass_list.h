#pragma once

#include "ir/verify.h"

namespace refract::ir {

struct Pass {
  string_view name;
  void (*run)(Module&);
  /// What it does and why, in one sentence.
  string_view summary = {};
  /// `Property` flags that hold from here to the end of the list.
  u32 ensures = 0;
  /// Ahead of any other pass, phis are turned back into variables.
  bool accepts_phis = false;
};

/// Lets the driver time passes and show what each did.
class PassObserver {
 public:
  virtual void before(const Pass& /*pass*/, Module& /*module*/) {}
  virtual void after(const Pass& pass, Module& module) = 0;
  /// A printer that has written `printed` comes to a statement from `loc`.
  virtual void before_statement(string_view /*printed*/, Loc /*loc*/) {}

 protected:
  ~PassObserver() = default;
};

/// Runs them in order, telling `Module::observer`. False as soon as one reports an error.
/// A debug build verifies the module before the first and after each.
bool run_passes(Module& module, List<Pass> passes);

}  // namespace refract::ir
