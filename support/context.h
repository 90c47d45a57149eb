#pragma once

#include "support/diagnostics.h"

namespace refract {

/// What every phase of one compile shares.
struct Context {
  explicit Context(Arena& memory) : arena(memory), names(memory), diagnostics(memory) {}

  Arena& arena;
  Names names;
  Diagnostics diagnostics;
  bool is_abandoned = false;

  /// Ends the compile at once, after an error that going on would only make slower.
  [[noreturn]] void abandon() {
    is_abandoned = true;
    arena.exhausted();
  }
};

}  // namespace refract
