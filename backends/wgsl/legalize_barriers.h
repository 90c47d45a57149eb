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
///           causes. A barrier that does not synchronize is kept only where control flow is uniform,
///           since WGSL has no other.
void legalize_barriers(ir::Module& module);

}  // namespace refract::wgsl
