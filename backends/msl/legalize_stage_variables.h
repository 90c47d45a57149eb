#pragma once

#include "ir/stage.h"

namespace refract::msl {

/// Leaves only the stage variables that Metal has, with Direct3D's values.
///
/// Before:
///   %id = load @vertex_id
/// After:
///   %id = subtract (load @vertex_id), (load @base_vertex)
///
/// Requires: `lower_distances`.
/// Ensures:  `attribute_of` names every system value. A vertex attribute has no semantic, so that its struct
///           is never a varying's too. Clip distances are stored as a braced list.
void legalize_stage_variables(ir::Module& module);

/// Empty for a variable with a location, or one that Metal lacks.
string_view attribute_of(ir::SystemValue value);

}  // namespace refract::msl
