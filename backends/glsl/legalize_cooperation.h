#pragma once

namespace refract::ir {
class Module;
}

namespace refract::glsl {

/// Turns what threads do together (barriers, waves and quads) into GLSL's functions.
///
/// Before:
///   barrier group_memory | group_sync
///   %total = wave_sum %x
/// After:
///   memoryBarrierShared(); barrier()
///   %total = subgroupAdd(%x)
///
/// Requires: `emulate_waves`.
/// Ensures:  no barriers or wave operations.
void legalize_cooperation(ir::Module& module);

}  // namespace refract::glsl
