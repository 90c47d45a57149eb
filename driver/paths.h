#pragma once

#include "support/base.h"

namespace refract {

/// With its dot; empty if the file's name has none.
constexpr string_view extension_of(string_view path) {
  const size_t dot = path.find_last_of("./\\");
  return dot != string_view::npos && path[dot] == '.' ? path.substr(dot) : string_view();
}

constexpr string_view without_extension(string_view path) {
  return path.substr(0, path.size() - extension_of(path).size());
}

/// The file's name, without its folder or extension.
constexpr string_view stem_of(string_view path) {
  return without_extension(path.substr(path.find_last_of("/\\") + 1));
}

}  // namespace refract
