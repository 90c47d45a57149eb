#pragma once

#include "support/diagnostics.h"

namespace refract {

/// What every phase of one compile shares.
struct Context {
  explicit Context(Arena& memory) : arena(memory), names(memory), diagnostics(memory) {}

  Arena& arena;
  Names names;
  Diagnostics diagnostics;
};

}  // namespace refract
