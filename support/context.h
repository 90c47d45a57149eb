#pragma once

#include "support/diagnostics.h"

namespace refract {

/// What every phase of one compile shares.
struct Context {
  explicit Context(Arena& memory) : arena(memory), names(memory), diagnostics(memory) {}

  Arena& arena;
  Names names;
  Diagnostics diagnostics;
  /// What was last checked or lowered, to blame if the compile grows too large.
  Loc latest_loc;

  /// Ends the compile at once, after an error that going on would only make slower.
  [[noreturn]] void abandon() { arena.leave(Arena::Ending::Abandoned); }
};

}  // namespace refract
