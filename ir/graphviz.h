#pragma once

#include "ir/ir.h"

namespace refract::ir {

/// Writes each function's control-flow graph in Graphviz's language. A node is a stretch of
/// instructions with one way in, shown in the text form.
void print_graphviz(Module& module, Text& out);

}  // namespace refract::ir
