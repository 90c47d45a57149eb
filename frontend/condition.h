#pragma once

#include "frontend/macros.h"

namespace refract::frontend {

/// Evaluates the expression of an `#if` (C11 6.10.1), reading it from `macros` up to `TOKEN_END`.
/// `has_include` reads the operand of `__has_include` from there too. False after an error.
bool evaluate_condition(Context& context, MacroExpander& macros, Callback<bool()> has_include);

}  // namespace refract::frontend
