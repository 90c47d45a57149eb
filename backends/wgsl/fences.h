#pragma once

#include "ir/ir.h"

/// A fence is a barrier that orders memory and does not synchronize. WGSL has only barriers that do.
namespace refract::wgsl {

inline bool must_be_uniform(const ir::Inst* barrier) {
  return (barrier->immediate & (ir::kGroupSync | ir::kIsObservable)) != 0;
}

/// Finds the fences that cannot be dropped. One thread can see the order of another's accesses only if,
/// between two synchronizing barriers, two or more places are in memory that is both read and written.
///
/// Before:
///   store @data, %x; barrier group_memory; atomic_add @flag, 1; ... load @data
/// After:
///   store @data, %x; barrier group_memory observable; atomic_add @flag, 1; ... load @data
///
/// Requires: `legalize_resources`; buffers are not yet laid out.
/// Ensures:  each such fence has `kIsObservable`. One in a pixel shader is an error.
void find_observable_fences(ir::Module& module);

/// Takes a fence one step towards uniform control flow, where it can be a barrier. False if there is none to
/// take.
///
/// Before:
///   if %c { A; fence; B } else { C }
/// After:
///   if %c { A }; fence; if %c { B } else { C }
bool lift_fence(ir::Module& module, ir::Inst* fence);

/// Reports a fence that is observable and cannot become a barrier.
Diagnostic& report_divergent_fence(ir::Module& module, const ir::Inst* fence);

}  // namespace refract::wgsl
