#include "frontend/ast.h"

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

}  // namespace refract::ast
