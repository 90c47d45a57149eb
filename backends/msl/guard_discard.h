#pragma once

#include "ir/ir.h"

namespace refract::msl {

/// Keeps a discarded pixel from writing. It goes on running, and some GPUs let its writes through.
///
/// Before:
///   if %is_clear { discard }
///   store (access (buffer_data @hits), %i), 1
/// After:
///   if %is_clear { store @is_discarded, true; discard }
///   if (not (load @is_discarded)) { store (access (buffer_data @hits), %i), 1 }
///
/// Requires: runs before `lower_buffers`, which turns some writes into loops.
/// Ensures:  no pixel writes after a `Discard`. `IsHelperLane` is left only in pixel shaders, and need not
///           know of discards.
void guard_discard(ir::Module& module);

}  // namespace refract::msl
