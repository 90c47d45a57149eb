#pragma once

#include "support/arena.h"

namespace refract {

/// Serves a small compile from static memory that starts with a huge page, which costs as much as forty small
/// ones. What is released of that is not used again. The rest comes from `Allocator::system()`.
Allocator first_memory();

}  // namespace refract
