#pragma once

#include "ir/ir.h"

namespace refract::msl {

/// Works out which globals each function must be given, since Metal has none but constants.
///
/// Before:
///   @shade(%n) loads @light; @main calls it
/// After, in `Program::globals`:
///   @shade: @light    @main: @light
///
/// Requires: it is the last pass.
/// Ensures:  each function's list has what it and its callees use, in the module's order. An entry point
///           takes the bound ones as arguments, and declares the rest.
void pass_globals(ir::Module& module);

}  // namespace refract::msl
