#pragma once

#include "backends/glsl/program.h"

namespace refract::glsl {

/// The names by which the host finds things.
struct InterfaceNames {
  explicit InterfaceNames(Arena& arena) : of_global(arena) {}

  /// Of each uniform and block that was printed; for an override, of its macro.
  Map<const ir::Global*, Name> of_global;
};

/// Prints a program that has been through every pass.
const InterfaceNames* print(Program& program, Text& out);

}  // namespace refract::glsl
