#include "frontend/macros.h"

namespace refract::frontend {

namespace {

constexpr Error<2> kInvalidMacro{"invalid-macro", "in the definition of '{}': {}"};

constexpr u32 kMaxParameters = 256;

class DefinitionParser {
 public:
  DefinitionParser(Context& context, Macro& macro)
      : context_(context), macro_(macro), parameters_(context.arena) {}

  bool parse(List<Token> tokens) {
    macro_.is_function =
        !tokens.empty() && tokens[0].kind == TOKEN_LEFT_PAREN && !tokens[0].has(Token::kSpacing);
    if (macro_.is_function && !parse_parameters(tokens)) return false;

    const std::span<Token> body = context_.arena.copy(tokens);
    macro_.body = body;
    if (body.empty()) return true;
    body[0].flags = 0;
    for (Token& token : body) mark_parameter(token);
    return check_operators(body, false);
  }

 private:
  bool fail(Loc loc, string_view problem) {
    context_.diagnostics.report(loc, kInvalidMacro, macro_.name, problem);
    return false;
  }

  /// Leaves the body in `tokens`.
  bool parse_parameters(List<Token>& tokens) {
    size_t next = 1;
    const auto accept = [&](TokenKind kind) {
      const bool is_there = next < tokens.size() && tokens[next].kind == kind;
      next += is_there ? 1 : 0;
      return is_there;
    };
    const auto here = [&] { return tokens[min(next, tokens.size() - 1)].loc; };

    if (!accept(TOKEN_RIGHT_PAREN)) {
      do {
        const Loc loc = here();
        const bool is_named = accept(TOKEN_WORD);
        const Name name = is_named ? tokens[next - 1].name : context_.names.intern("__VA_ARGS__");
        macro_.is_variadic = accept(TOKEN_ELLIPSIS);
        if (!is_named && !macro_.is_variadic) return fail(loc, "expected the name of a parameter");
        if (contains(parameters_, name)) return fail(loc, "two parameters have this name");
        if (macro_.parameter_count == kMaxParameters) return fail(loc, "there are more than 256 parameters");
        parameters_.push(name);
        ++macro_.parameter_count;
      } while (!macro_.is_variadic && accept(TOKEN_COMMA));
      if (!accept(TOKEN_RIGHT_PAREN)) return fail(here(), "expected ')' after the parameters");
    }
    tokens = tokens.subspan(next);
    return true;
  }

  void mark_parameter(Token& token) {
    if (token.kind == TOKEN_PASTE) macro_.is_verbatim = false;
    if (token.kind != TOKEN_WORD) return;
    for (u32 i = 0; i < macro_.parameter_count; ++i) {
      if (token.name != parameters_[i]) continue;
      token.kind = TOKEN_PARAMETER;
      token.length = static_cast<u16>(i);
    }
    if (macro_.is_variadic && token.name == "__VA_OPT__") token.kind = TOKEN_VA_OPT;
    if (token.kind != TOKEN_WORD) macro_.is_verbatim = false;
  }

  bool check_operators(std::span<Token> body, bool is_in_va_opt) {
    for (size_t i = 0; i < body.size(); ++i) {
      const TokenKind following = i + 1 < body.size() ? body[i + 1].kind : TokenKind{TOKEN_END};
      const Loc loc = body[i].loc;
      if (body[i].kind == TOKEN_PASTE && (i == 0 || following == TOKEN_END || following == TOKEN_PASTE)) {
        return fail(loc, "'##' needs a token on each side");
      }
      if (body[i].kind == TOKEN_HASH && macro_.is_function && following != TOKEN_PARAMETER &&
          following != TOKEN_VA_OPT) {
        return fail(loc, "'#' must be followed by a parameter");
      }
      if (body[i].kind == TOKEN_VA_OPT) {
        if (is_in_va_opt) return fail(loc, "'__VA_OPT__' cannot be nested");
        if (following != TOKEN_LEFT_PAREN || !measure_va_opt(body.subspan(i))) {
          return fail(loc, "'__VA_OPT__' must be followed by tokens in parentheses");
        }
        if (!check_operators(body.subspan(i + 2, body[i].length), true)) return false;
        i += body[i].length + 2U;
      }
    }
    return true;
  }

  static bool measure_va_opt(std::span<Token> tokens) {
    u32 depth = 0;
    for (size_t i = 1; i < min(tokens.size(), Token::kMaxLength); ++i) {
      if (tokens[i].kind == TOKEN_LEFT_PAREN) ++depth;
      if (tokens[i].kind == TOKEN_RIGHT_PAREN && --depth == 0) {
        tokens[0].length = static_cast<u16>(i - 2);
        return true;
      }
    }
    return false;
  }

  Context& context_;
  Macro& macro_;
  Vec<Name> parameters_;
};

}  // namespace

Macro* parse_macro_definition(Context& context, const Token& name, List<Token> rest) {
  auto* macro = context.arena.make<Macro>(name.name, name.loc);
  return DefinitionParser(context, *macro).parse(rest) ? macro : nullptr;
}

bool have_same_definition(const Macro& a, const Macro& b) {
  if (a.builtin != b.builtin || a.is_function != b.is_function || a.parameter_count != b.parameter_count ||
      a.body.size() != b.body.size()) {
    return false;
  }
  for (size_t i = 0; i < a.body.size(); ++i) {
    if (a.body[i].spelling() != b.body[i].spelling() || a.body[i].length != b.body[i].length) return false;
  }
  return true;
}

}  // namespace refract::frontend
