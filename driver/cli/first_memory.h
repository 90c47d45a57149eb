#pragma once

#include "support/arena.h"

namespace refract {

/// Serves the first 2 MiB from one huge page, which costs as much as forty small ones, and the rest from
/// `Allocator::system()`. What is released of that page is not used again.
Allocator first_memory();

}  // namespace refract
