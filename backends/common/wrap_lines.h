#pragma once

#include "support/text.h"

namespace refract::backend {

/// Breaks the indented lines of C-like code that are too long, at their loosest operators and commas.
/// Only white space changes. A line with a comment, a directive or a string stays whole.
void wrap_long_lines(Arena& arena, Text& code);

}  // namespace refract::backend
