#pragma once

#include "support/base.h"

namespace refract {

/// A position in any of a compile's files or macro expansions; `Sources` decodes it.
/// The default is "nowhere".
struct Loc {
  u32 offset = 0;

  explicit operator bool() const { return offset != 0; }
  bool operator==(const Loc&) const = default;
};

}  // namespace refract
