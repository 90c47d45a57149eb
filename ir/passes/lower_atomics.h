#pragma once

namespace refract::ir {

class Module;
struct MemoryRules;

/// Gives `groupshared` variables the types that their atomics and component stores need.
///
/// Before:
///   @box: workgroup u32x2
///   atomic_add (access @box, 1), 5
///   %all = load @box
/// After:
///   @box: workgroup array<atomic<u32>, 2>
///   atomic_add (access @box, 1), 5
///   %all = construct (atomic_load (access @box, 0)), (atomic_load (access @box, 1))
///
/// Requires: `lower_buffers`, which does the same for buffers.
/// Ensures:  every atomic is on an i32 or u32 in a `Workgroup` or `Storage` global (or on a
///           `TexelPointer`, which is left alone). With `has_atomic_types`,
///           that is a `TypeKind::Atomic`, and is otherwise touched only by `AtomicLoad` and
///           `AtomicStore`. With `weak_compare_exchange`, there is no `AtomicCompareExchange`.
void lower_atomics(Module& module, const MemoryRules& rules);

}  // namespace refract::ir
