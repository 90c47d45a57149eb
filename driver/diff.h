#pragma once

#include "driver/interface.h"

namespace refract {

/// One of the two shaders of `refract diff`.
struct Compared {
  Interface interface;
  ir::Module* module;  // Freshly lowered.
};

/// Says whether the interface changed, and how, and then whether the code did, and where.
string_view diff(Arena& arena, const Compared& before, const Compared& after);

}  // namespace refract
