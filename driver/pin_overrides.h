#pragma once

#include "driver/request.h"
#include "ir/ir.h"

namespace refract {

/// Turns the specialization constants that `--override` names into plain constants.
void pin_overrides(ir::Module& module, List<Assignment> pinned);

}  // namespace refract
