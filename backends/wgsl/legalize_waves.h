#pragma once

#include "ir/ir.h"

namespace refract::wgsl {

/// Turns wave and quad operations into WGSL's subgroup functions.
///
/// Before:
///   %next = quad_read_at %value, %lane
/// After:
///   %next = subgroupShuffle(%value, or (and @lane_index, 124), (and %lane, 3))
///
/// Requires: `emulate_waves`.
/// Ensures:  no wave operations. An entry point that needs its lane's index or the lane count has
///           an input whose system value is `WaveLaneIndex` or `WaveLaneCount`.
void legalize_waves(ir::Module& module);

/// Whether this is one of the functions that need `enable subgroups;`.
bool is_subgroup_function(const ir::Native& function);

}  // namespace refract::wgsl
