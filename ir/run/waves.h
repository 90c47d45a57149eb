#pragma once

#include "ir/run/memory.h"

namespace refract::ir {

/// The active threads of one wave, by their index in the workgroup.
struct Wave {
  List<u32> threads;
  u32 size = 0;
  /// Where a thread keeps a value.
  Callback<Cell*(Value*, u32 thread)> cells;
};

/// Gives each of the wave's threads its result of `inst`, taken as the wave or quad operation `op`.
void run_wave_operation(Op op, Inst* inst, const Wave& wave);

}  // namespace refract::ir
