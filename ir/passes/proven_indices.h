#pragma once

#include "ir/ir.h"

namespace refract::ir {

/// The `Access` instructions on a `BufferData` whose index the shader itself keeps below that
/// buffer's `BufferLength`: by an enclosing `if` or loop, by an early exit, or as a remainder.
///
///   Lights.GetDimensions(count, stride);
///   for (uint i = 0; i < count; i++) total += Lights[i].power;
Set<const Value*> find_proven_indices(Module& module);

}  // namespace refract::ir
