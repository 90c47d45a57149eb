#pragma once

#include "ir/ir.h"

namespace refract::ir {

/// Leaves only the wave operations that every target with subgroups has.
///
/// Before:
///   %far = wave_read_at %u64, %lane
/// After:
///   %far = bitcast u64, (wave_read_at (bitcast u32x2, %u64), %lane)
///
/// Requires: 16-bit integers, 64-bit integers and doubles are not yet emulated.
/// Ensures:  wave operations take 32-bit numbers or halves, but for the votes, which take a bool.
///           There is no `WaveMatch` or `WaveMultiPrefix`.
///           Helper lanes take no part in them, by `IsHelperLane`.
///           None is left in a vertex shader or under `--waves single`, where a wave is one lane.
void emulate_waves(Module& module);

/// False if the module has no wave operation.
bool may_use_waves(const Module& module);

/// What combines the lanes' values in `inst`, which means `op`; `Let` if it only moves them.
Op combiner_of(Op op, const Inst* inst);

}  // namespace refract::ir
