#pragma once

#include "ir/ir.h"

namespace refract::msl {

/// Gives barriers and wave operations what Metal's leave out.
///
/// Before:
///   %votes = wave_ballot %is_lit
///   barrier device_memory group_sync      // In a shader with a `globallycoherent` resource.
/// After:
///   %votes = call @wave_ballot, %is_lit, (load @lane_count)
///   barrier device_memory
///   barrier device_memory group_sync
///
/// Requires: `emulate_waves`.
/// Ensures:  no `WaveBallot`, `WaveLaneIndex` or `WaveLaneCount`, and no barrier in a vertex shader.
void legalize_cooperation(ir::Module& module);

}  // namespace refract::msl
