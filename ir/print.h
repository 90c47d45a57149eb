#pragma once

#include "ir/ir.h"

namespace refract::ir {

/// Writes the text form, which docs/ir.md describes. If `lines` is given, it gets the source
/// location of each line that is written.
void print(Module& module, Text& out, Vec<Loc>* lines = nullptr);

}  // namespace refract::ir
