#pragma once

#include "ir/stage.h"

namespace refract::wgsl {

/// Leaves only the stage variables that WGSL has, in the types that it allows.
///
/// Before:
///   %lit = load @is_lit          %layer = load @render_target_array_index
/// After:
///   %lit = convert bool, (load @is_lit)      %layer = 0
///
/// Requires: `lower_distances`.
/// Ensures:  every system value has a `builtin_name` or a location, no location holds bools, and only
///           varyings are interpolated. A compute shader reads each built-in directly, not through its
///           struct, because WGSL takes a struct for non-uniform if any member is.
void legalize_stage_variables(ir::Module& module);

/// As in `@builtin(position)`; empty if WGSL has none.
string_view builtin_name(ir::SystemValue value);

}  // namespace refract::wgsl
