#pragma once

#include "ir/passes/pass_list.h"
#include "ir/resource.h"

namespace refract::ir {

/// Leaves resources only where every target allows them: as the globals that operations name.
///
/// Before:
///   %map = index @maps, %i
///   %color = call @fetch, %map, @smp
/// After, in a copy of @fetch that takes only which map it is:
///   %color = switch %map {
///     case 0:  yield (sample @maps_0, @smp, %uv, %ddx, %ddy)
///     default: yield (sample @maps_1, @smp, %uv, %ddx, %ddy)
///   }
///
/// Requires: `assign_bindings` has run.
/// Ensures:  no resource is in a variable, struct, array, parameter or result, and no parameter
///           `needs_root`. Every texture, sampler and buffer operand is a global. Each element of an
///           array that is reached is a global of its own; an index past the end picks the last.
///           Unused resources are dropped.
///
/// Derivatives are taken ahead of a switch, because neighbouring pixels may choose different cases.
void legalize_resources(Module& module);

inline constexpr Pass kLegalizeResources{
    "legalize_resources", legalize_resources,
    "Traces each resource to its declaration, and splits resource arrays.", kOnlyGlobalResources};

/// What the shader does with an array of resources.
struct ArrayUse {
  bool reaches_any_element = false;  // In one operation.
  bool has_counters = false;
  TextureUse texels;  // Only its accesses are set.
};

using ArrayFilter = Callback<bool(const Resource&, const ArrayUse&)>;

/// The same, for a target that can index some resource arrays. Those that `can_index` accepts
/// become one-dimensional, and an operand that is an element of one is `index @array, %i`.
void legalize_resources_keeping_arrays(Module& module, ArrayFilter can_index);

}  // namespace refract::ir
