#pragma once

#include "frontend/ast.h"
#include "frontend/token.h"
#include "support/context.h"

/// From the spelling of a literal to its value. A malformed one is reported and counts as zero.
namespace refract::frontend {

/// Whether a number token has a fraction or an exponent.
bool is_float_literal(string_view spelling);

/// Takes a number or a character token.
ast::IntegerExpr integer_literal(Context& context, const Token& token);
ast::FloatExpr float_literal(Context& context, const Token& token);

/// Appends what is between the quotes of a string or character token, with its escapes decoded.
void append_unescaped(Text& out, const Token& token);

/// Appends `text` with a backslash before each quote and backslash.
void append_escaped(Text& out, string_view text);

}  // namespace refract::frontend
