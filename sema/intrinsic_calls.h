#pragma once

#include "sema/checker.h"
#include "sema/lowerer.h"

/// What calls of intrinsics and of methods have in common.
namespace refract::sema {

/// Reports that no form of `name` takes these arguments. The caller adds the forms as notes.
Diagnostic& report_no_matching_form(Checker& checker, Loc loc, string_view name, List<Expr*> arguments);

/// Converts a numeric `value` to the type of `argument`, and stores it at `place`, which is where that is.
void store_output(Lowerer& lowerer, const Expr& argument, const Place* place, ir::Value* value);

}  // namespace refract::sema
