#pragma once

#include "ir/ir.h"

namespace refract::glsl {

constexpr u32 kMaxWebGlStructDepth = 4;

/// For ES 3.00, reports what WebGL2 refuses though the language allows it: structs that nest too deeply or
/// have too many members, variables that are too large, too many parameters, and calls that go too deep.
/// For the versions that write bindings in the text, reports one that is too high.
///
/// Requires: no later pass adds a type or a function.
void check_limits(ir::Module& module);

}  // namespace refract::glsl
