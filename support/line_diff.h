#pragma once

#include "support/text.h"

namespace refract {

/// Appends the lines that differ, marked `-` and `+`, with a few around them; nothing if none does.
void append_line_diff(Arena& arena, Text& out, string_view before, string_view after);

}  // namespace refract
