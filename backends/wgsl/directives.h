#pragma once

#include "backends/common/inventory.h"

namespace refract::wgsl {

/// Prints the `enable` and `diagnostic` lines that a module needs, and gives the device features
/// that those take.
List<string_view> print_directives(const backend::Inventory& inventory, Arena& arena, Text& out);

}  // namespace refract::wgsl
