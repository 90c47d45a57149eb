#pragma once

#include "frontend/frontend.h"

namespace refract::frontend {

/// `#define` lines for DXC's predefined macros and for `input.defines`, followed by a zero byte.
string_view predefined_macros(Arena& arena, const FrontendInput& input);

}  // namespace refract::frontend
