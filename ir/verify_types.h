#pragma once

#include "ir/ir.h"

namespace refract::ir {

/// Whether an instruction keeps the typing rules of ops.def.
bool is_well_typed(const Inst* inst);

}  // namespace refract::ir
