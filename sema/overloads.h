#pragma once

#include "sema/conversions.h"
#include "sema/scope.h"

namespace refract::sema {

struct CallSite {
  Name name;
  Loc loc;
  Expr* object = nullptr;
  List<Expr*> arguments;
  List<TemplateValue> given;  // As in `f<int>(x)`.
  bool needs_template = false;
};

struct Choice {
  Function* function = nullptr;  // Null if none can be called.
  Function* rival = nullptr;     // One that is just as good.
  Cost cost = kImpossible;
};

/// The overload whose arguments convert most cheaply. Reports nothing.
Choice choose_overload(Checker& checker, List<const Overload*> overloads, const CallSite& site);
/// Says why there is no single best, and what is wrong with each.
void report_no_choice(Checker& checker, List<const Overload*> overloads, const CallSite& site,
                      const Choice& choice);

}  // namespace refract::sema
