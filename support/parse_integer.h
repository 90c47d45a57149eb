#pragma once

#include <charconv>

#include "support/base.h"

namespace refract {

/// False unless all of `text` is digits, perhaps after a minus sign, of a number that fits.
template <typename Integer>
bool parse_integer(string_view text, Integer& value, int base = 10) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base);
  return error == std::errc() && end == text.data() + text.size();
}

}  // namespace refract
