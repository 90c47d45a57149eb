#pragma once

#include "ir/passes/resource_origins.h"

namespace refract::ir {

/// Finds which declared resources each value may hold, and copies a function for each combination
/// that it is passed.
///
/// Before:
///   call @fetch, @albedo
///   call @fetch, @normals
/// After, where each copy's parameter has one origin:
///   call @fetch_albedo, @albedo
///   call @fetch_normals, @normals
///
/// Requires: no parameter `needs_root`; entry points reach every function.
/// Ensures:  the result covers every global, parameter and instruction that holds a resource.
///
/// Locals are followed statement by statement. A `static` may hold whatever is stored to it anywhere.
Map<const Value*, const Origins*> trace_resources(Module& module);

}  // namespace refract::ir
