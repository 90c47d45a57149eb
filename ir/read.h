#pragma once

#include "ir/ir.h"

namespace refract::ir {

/// Fills an empty module from the text form, and verifies it. `start` is the location of the
/// text's first byte. False if it reported an error.
bool read(Module& module, string_view text, Loc start);

}  // namespace refract::ir
