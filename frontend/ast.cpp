#include "frontend/ast.h"

#include "support/text.h"

namespace refract::ast {

string_view spelling(UnaryOp op) {
  static constexpr string_view kSpellings[] = {"+", "-", "!", "~", "++", "--", "++", "--"};
  return kSpellings[static_cast<size_t>(op)];
}

string_view spelling(BinaryOp op) {
  static constexpr string_view kSpellings[] = {"+", "-",  "*", "/",  "%",  "<<", ">>", "&",  "|", "^",
                                               "<", "<=", ">", ">=", "==", "!=", "&&", "||", ","};
  return kSpellings[static_cast<size_t>(op)];
}

string_view spelling(Modifier modifier) {
  static constexpr string_view kModifiers[] = {"const",
                                               "static",
                                               "uniform",
                                               "extern",
                                               "shared",
                                               "groupshared",
                                               "volatile",
                                               "precise",
                                               "inline",
                                               "export",
                                               "explicit",
                                               "typedef",
                                               "in",
                                               "out",
                                               "row_major",
                                               "column_major",
                                               "unsigned",
                                               "signed",
                                               "unorm",
                                               "snorm",
                                               "globallycoherent",
                                               "reordercoherent",
                                               "linear",
                                               "centroid",
                                               "nointerpolation",
                                               "noperspective",
                                               "sample",
                                               "center",
                                               "primitive",
                                               "mesh_output"};
  static_assert(std::size(kModifiers) == static_cast<size_t>(Modifier::MeshOutput) + 1);
  return kModifiers[static_cast<size_t>(modifier)];
}

bool is_operator(Name name) {
  constexpr string_view kKeyword = "operator";
  const string_view text = name.text();
  return text.starts_with(kKeyword) && (text == kKeyword || !is_word_character(text[kKeyword.size()]));
}

}  // namespace refract::ast
