#pragma once

#include "backends/common/reflector.h"
#include "backends/glsl/print.h"

namespace refract::glsl {

/// Writes the `glsl` objects that docs/glsl.md describes.
Reflector* make_reflector(Program& program, const InterfaceNames& names);

}  // namespace refract::glsl
