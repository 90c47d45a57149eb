#pragma once

#include "ir/passes/pass_list.h"

namespace refract::ir {

/// What -O2 runs ahead of any target's passes.
List<Pass> optimization_passes();

/// Every pass that needs nothing of a target, and so may run on any valid module.
List<Pass> general_passes();

}  // namespace refract::ir
