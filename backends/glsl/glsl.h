#pragma once

#include "backends/common/reflector.h"
#include "backends/glsl/version.h"

namespace refract::glsl {

/// Legalizes and prints one of a lowered module's entry points, as a GLSL file has only one. The
/// others decide how stages link, and are then dropped, so each entry point needs a module of its own.
/// Null if it reported an error.
Reflector* translate(ir::Module& module, Version version, u32 entry_index, Text& out);

}  // namespace refract::glsl
