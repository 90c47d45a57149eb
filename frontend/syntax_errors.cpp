#include "frontend/parser.h"

namespace refract::frontend {

namespace {

constexpr Error<1> kSyntax{"syntax", "{}"};
constexpr Error<1> kUnclosedQuote{"unclosed-quote", "this {} has no closing quote"};
constexpr Error<1> kStrayCharacter{"stray-character", "'{}' cannot appear outside a comment or string"};
constexpr Error<> kTooComplex{"too-complex", "this is nested too deeply to parse"};

/// One thing to ask for, though the grammar would take many. The first row that it would take wins.
struct Wish {
  TokenKind kind;
  string_view words;
};

constexpr Wish kWishes[] = {
    {TOKEN_IF, "a statement"},   {TOKEN_CBUFFER, "a declaration"}, {TOKEN_NUMBER, "an expression"},
    {TOKEN_LONE_SIGN, "a type"}, {TOKEN_NAME, "a name"},           {TOKEN_SEMICOLON, "';'"},
    {TOKEN_RIGHT_PAREN, "')'"},  {TOKEN_RIGHT_BRACKET, "']'"},     {TOKEN_RIGHT_ANGLE, "'>'"},
    {TOKEN_RIGHT_BRACE, "'}'"},  {TOKEN_LEFT_BRACE, "'{'"},        {TOKEN_COLON, "':'"},
    {TOKEN_LEFT_PAREN, "'('"},   {TOKEN_WHILE, "'while'"},         {TOKEN_ASSIGN, "'='"},
    {TOKEN_LEFT_ANGLE, "'<'"},   {TOKEN_STRING, "a string"},       {TOKEN_PLUS, "an operator"},
};

Wish wish_among(List<TokenKind> expected) {
  for (const Wish& wish : kWishes) {
    if (contains(expected, wish.kind)) return wish;
  }
  return {TOKEN_END, "something else"};
}

/// Just past the token, where punctuation that should follow it would be typed.
Loc end_of(const Token& token) {
  return Sources::is_in_macro(token.loc) ? token.loc : Loc{token.loc.offset + token.length};
}

}  // namespace

void Parser::exceed(Loc loc, const Error<1>& limit, u32 value) {
  if (!preprocessor_.is_halted()) context_.diagnostics.report(loc, limit, value);
  preprocessor_.halt();
}

void Parser::reject(Loc loc, string_view problem) { context_.diagnostics.report(loc, kSyntax, problem); }

void Parser::report_full_stack() {
  if (!preprocessor_.is_halted()) context_.diagnostics.report(tokens_.recent().loc, kTooComplex);
}

void Parser::report_syntax_error(List<TokenKind> expected) {
  if (preprocessor_.is_halted()) return;
  const Token& found = tokens_.recent();
  const Token& previous = tokens_.recent(1);
  const string_view text = found.spelling();
  const Wish wish = wish_among(expected);
  const auto say = [&](Loc loc, string_view pattern, const auto&... args) -> Diagnostic& {
    return context_.diagnostics.report(loc, kSyntax, format(arena(), pattern, args...));
  };

  const bool is_pointer_like = found.kind == TOKEN_STAR || found.kind == TOKEN_AMPERSAND;
  const bool ends_definition =
      lacks_semicolon_ || (previous.loc == definition_end_.loc && previous.loc && wish.kind == TOKEN_NAME);
  lacks_semicolon_ = false;
  if (found.kind == TOKEN_STRAY && (text[0] == '"' || text[0] == '\'')) {
    context_.diagnostics.report(found.loc, kUnclosedQuote, text[0] == '"' ? "string" : "character");
  } else if (found.kind == TOKEN_STRAY) {
    context_.diagnostics.report(found.loc, kStrayCharacter, text);
  } else if (found.kind == TOKEN_ARROW ||
             (is_pointer_like && (previous.kind == TOKEN_TYPE || wish.kind == TOKEN_NUMBER))) {
    say(found.loc, "HLSL has no pointers or references");
  } else if (found.kind == TOKEN_ELLIPSIS) {
    say(found.loc, "HLSL has no variadic templates or functions");
  } else if (ends_definition) {
    say(end_of(definition_end_), "expected ';' after '}}'");
  } else if (found.kind == TOKEN_END) {
    const bool is_in_list = wish.kind == TOKEN_IF || wish.kind == TOKEN_CBUFFER;
    const Loc brace = is_in_list && contains(expected, TOKEN_RIGHT_BRACE) ? tokens_.open_brace() : Loc{};
    Diagnostic& error =
        say(end_of(previous), "expected {} at the end of the file", brace ? "'}'" : wish.words);
    if (brace) error.note(brace, "to match this '{{'");
  } else if (found.kind == TOKEN_NAME && (wish.kind == TOKEN_LONE_SIGN || wish.kind == TOKEN_CBUFFER)) {
    say(found.loc, "expected {}, but '{}' is not a type", wish.words, text);
  } else if (wish.kind == TOKEN_LEFT_PAREN && previous.kind == TOKEN_TYPE) {
    say(previous.loc,
        found.is_word() && !scopes_.find(previous.name).is_type() ? "expected an operator after '{}'"
                                                                  : "'{}' is a type, not a value",
        previous.name);
  } else if (!wish.words.starts_with('a') && found.has(Token::kStartsLine)) {
    say(end_of(previous), "expected {} after '{}'", wish.words, previous.spelling());
  } else {
    say(found.loc, "expected {} before '{}'", wish.words, text);
  }
}

bool Parser::recover(Sequence sequence) {
  if (context_.diagnostics.error_count() > Diagnostics::kMaxErrors) preprocessor_.halt();
  scopes_.resume(sequence.scope);
  if (tokens_.skip_statement(sequence.brackets)) return true;
  // A token that is refused twice would be refused for ever.
  if (tokens_.recent().loc != last_recovery_) {
    last_recovery_ = tokens_.recent().loc;
    return false;
  }
  preprocessor_.halt();
  return tokens_.recent().kind != TOKEN_END;
}

}  // namespace refract::frontend
