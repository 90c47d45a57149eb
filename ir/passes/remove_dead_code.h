#pragma once

#include "ir/ir.h"

namespace refract::ir {

/// The second half of `simplify`: keeps only what an effect depends on. Loops and jumps count as
/// effects. A store to a local or private variable counts only if something reads the variable.
void remove_dead_code(Module& module);

/// Drops the functions that no entry point reaches, and puts callees first. A module without
/// entry points keeps them all.
void remove_unreached_functions(Module& module);

}  // namespace refract::ir
