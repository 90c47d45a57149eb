#pragma once

#include "ir/ir.h"

namespace refract::ir {

/// Writes the text form, which docs/ir.md describes. If `lines` is given, it gets the source
/// location of each line that is written.
void print(Module& module, Text& out, Vec<Loc>* lines = nullptr);

/// The same, but a value without a name keeps its number from pass to pass, so two texts can be compared.
void print_with_lasting_numbers(Module& module, Text& out);

/// Each instruction as the text form writes it, without its blocks.
Map<const Inst*, string_view> first_lines(Module& module);

}  // namespace refract::ir
