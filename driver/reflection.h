#pragma once

#include "backends/common/reflector.h"

namespace refract {

/// Writes the JSON of docs/reflection.md. `targets` has one reflector for each module that was
/// printed from one source; entry points and bindings that they share are listed once.
void write_reflection(Arena& arena, List<Reflector*> targets, Json& json);

}  // namespace refract
