#pragma once

#include "ir/ir.h"

namespace refract::wgsl {

/// Puts every barrier in control flow that WGSL can see is uniform.
///
/// Before:
///   loop while (less %i, (load @rounds)) { barrier sync }
///   if (load (access @Tiles, %group)) { barrier sync }
/// After:
///   loop while (less %i, workgroupUniformLoad(@rounds)) { workgroupBarrier() }
///   if (call @from_first_thread, (load (access @Tiles, %group))) { workgroupBarrier() }
///
/// Requires: buffers are laid out, texture uses are known, and wave operations are still the IR's own.
/// Ensures:  no `Barrier`. One whose control flow depends on the thread is an error, with the chain of
///           causes. A fence in divergent code is lifted out of it if `find_observable_fences` marked it, and
///           else dropped.
void legalize_barriers(ir::Module& module);

}  // namespace refract::wgsl
