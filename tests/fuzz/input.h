#pragma once

#include <string_view>

/// An input is a text, and then this many bytes that choose the options.
constexpr size_t kChoiceBytes = 2;

inline std::string_view source_of(std::string_view input) {
  return input.substr(0, input.size() - kChoiceBytes);
}
