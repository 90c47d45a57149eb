#pragma once

#include "ir/ir.h"

namespace refract::wgsl {

/// Whether `inst` takes a thread's coordinate and loses all that tells one thread of a group from another,
/// as `id / 64` does in a group of 64, or `i < n * 64` where `i` starts at the thread's index and steps
/// by 64.
///
/// That holds only if each of the `premises` is uniform: a value, or the control flow that reaches a store.
/// It looks at a bounded number of instructions.
bool forgets_the_thread(ir::Inst* inst, Vec<ir::Value*>& premises);

}  // namespace refract::wgsl
