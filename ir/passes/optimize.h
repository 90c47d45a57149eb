#pragma once

#include "ir/passes/pass_list.h"

namespace refract::ir {

/// What runs ahead of any target's passes: nothing, below -O2.
List<Pass> optimization_passes(const Options& options);

/// Runs those. False if the module has errors.
bool optimize(Module& module);

/// Every pass that needs nothing of a target, and so may run on any valid module.
List<Pass> general_passes();

/// Null if none of those has the name.
const Pass* find_general_pass(string_view name);

}  // namespace refract::ir
