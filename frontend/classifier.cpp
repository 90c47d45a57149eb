#include "frontend/classifier.h"

namespace refract::frontend {

namespace {

constexpr Warning<> kEffectIgnored{"effect-syntax", "this is effect syntax, which is ignored"};
constexpr Error<1> kArgumentsTooDeep{"template-arguments-too-deep",
                                     "template arguments are nested more than {} deep"};
constexpr Error<1> kBracketsTooDeep{"brackets-too-deep", "brackets are nested more than {} deep"};

constexpr Error<2> kMissingTypename{
    "missing-typename",
    "'{}::{}' depends on a template's argument, so as a type it needs 'typename' before it"};

constexpr u32 kMaxLookahead = 128;
constexpr u32 kMaxBrackets = 1024;

bool is_one_of(TokenKind kind, std::initializer_list<TokenKind> kinds) { return contains(kinds, kind); }

}  // namespace

Classifier::Classifier(Context& context, Preprocessor& preprocessor, Scopes& scopes)
    : context_(context),
      preprocessor_(preprocessor),
      scopes_(scopes),
      keywords_(context.arena),
      further_(context.arena),
      brackets_(context.arena) {
  read(upcoming_);
}

// Reading --------------------------------------------------------------------

inline void Classifier::read(Token& token) {
  do {
    preprocessor_.read(token);
  } while (token.kind == TOKEN_PRAGMA);
}

inline void Classifier::advance() {
  if (further_.empty()) return read(upcoming_);
  upcoming_ = preprocessor_.is_halted() ? Token{} : further_[further_start_];
  if (++further_start_ == further_.size()) {
    further_.clear();
    further_start_ = 0;
  }
}

/// `upcoming_` is at distance zero. The reference is good until the next call.
const Token& Classifier::peek(u32 distance) {
  if (distance == 0) return upcoming_;
  while (further_.size() < further_start_ + distance) read(further_.push({}));
  return further_[further_start_ + distance - 1];
}

const Token& Classifier::next() {
  for (;;) {
    Token& slot = recent_[(count_ + 1) % kRemembered] = upcoming_;
    TokenKind kind = slot.kind;
    if (kind == TOKEN_WORD) {
      advance();
      kind = classify_word(slot);
      if (kind == kDropped) continue;
    } else if (is_in_angles() && slot.spelling().starts_with('>')) {
      kind = close_angle(slot);
    } else {
      advance();
      kind = classify_punctuation(slot);
    }
    slot.kind = kind;
    ++count_;
    return slot;
  }
}

TokenKind Classifier::classify_again() {
  Token& word = recent_[count_-- % kRemembered];
  word.kind = classify_name(word);
  ++count_;
  return word.kind;
}

// Brackets -------------------------------------------------------------------

TokenKind Classifier::classify_punctuation(const Token& token) {
  const TokenKind previous = recent().kind;
  switch (token.kind) {
    case TOKEN_LEFT_PAREN: return open(previous == TOKEN_FOR ? Bracket::ForHeader : Bracket::Round, token);
    case TOKEN_LEFT_BRACKET: return open(Bracket::Square, token);
    case TOKEN_LEFT_BRACE: return open(Bracket::Brace, token);
    case TOKEN_RIGHT_PAREN: close_parenthesis(); break;
    case TOKEN_RIGHT_BRACKET: close(Bracket::Square); break;
    case TOKEN_RIGHT_BRACE: close(Bracket::Brace); break;
    case TOKEN_SEMICOLON:
      // Only after a syntax error is anything open here.
      while (!brackets_.empty() && brackets_.back().kind != Bracket::Brace &&
             brackets_.back().kind != Bracket::ForHeader) {
        close(brackets_.back().kind);
      }
      follows_typename_ = follows_template_ = false;
      break;
    case TOKEN_LESS:
      if (previous == TOKEN_TEMPLATE) return open(Bracket::Parameters, token);
      if (opens_arguments_ || previous == TOKEN_STATIC_CAST || follows_operator_name())
        return open(Bracket::Arguments, token);
      break;
    case TOKEN_SCOPE:
      if (previous == TOKEN_TYPE || previous == TOKEN_RIGHT_ANGLE ||
          (previous == TOKEN_RIGHT_PAREN && ends_decltype_))
        break;
      qualifier_ = Scopes::kGlobal;
      return TOKEN_GLOBAL_SCOPE;
    default: break;
  }
  return token.kind;
}

bool Classifier::follows_operator_name() const {
  const bool has_brackets = is_one_of(recent().kind, {TOKEN_RIGHT_PAREN, TOKEN_RIGHT_BRACKET});
  return !recent().is_word() && recent(has_brackets ? 2 : 1).kind == TOKEN_OPERATOR;
}

TokenKind Classifier::open(Bracket::Kind kind, const Token& token) {
  brackets_.push({kind, follows_typename_, recent().kind == TOKEN_DECLTYPE, qualifier_, token.loc});
  opens_arguments_ = follows_typename_ = false;
  const bool is_angle = is_in_angles();
  open_angles_ += is_angle ? 1 : 0;
  if ((open_angles_ > ast::kMaxNesting || brackets_.size() > kMaxBrackets) && !preprocessor_.is_halted()) {
    if (open_angles_ > ast::kMaxNesting) {
      context_.diagnostics.report(token.loc, kArgumentsTooDeep, ast::kMaxNesting);
    } else {
      context_.diagnostics.report(token.loc, kBracketsTooDeep, kMaxBrackets);
    }
    preprocessor_.halt();
  }
  return is_angle ? TokenKind{TOKEN_LEFT_ANGLE} : token.kind;
}

/// Also closes whatever was left open inside, short of a brace.
void Classifier::close(Bracket::Kind kind) {
  while (!brackets_.empty() && (kind == Bracket::Brace || brackets_.back().kind != Bracket::Brace)) {
    open_angles_ -= is_in_angles() ? 1 : 0;
    const Bracket::Kind closed = brackets_.pop().kind;
    if (closed == kind || (closed == Bracket::ForHeader && kind == Bracket::Round)) return;
  }
}

void Classifier::close_parenthesis() {
  ends_decltype_ = !brackets_.empty() && brackets_.back().follows_decltype;
  if (ends_decltype_) {
    qualifier_ = 0;
    follows_typename_ = brackets_.back().follows_typename && upcoming_.kind == TOKEN_SCOPE;
  }
  close(Bracket::Round);
}

void Classifier::close_all_but_braces() {
  while (!brackets_.empty() && brackets_.back().kind != Bracket::Brace) close(brackets_.back().kind);
}

/// Takes one `>` from the upcoming `>`, `>>`, `>=` or `>>=`.
TokenKind Classifier::close_angle(Token& token) {
  const string_view rest = token.spelling().substr(1);
  token.length = 1;
  if (rest.empty()) {
    advance();
  } else {
    const TokenKind after_angle = rest == ">" ? TOKEN_GREATER : TOKEN_GREATER_EQUAL;
    const Loc loc{token.loc.offset + (Sources::is_in_macro(token.loc) ? 0 : 1)};
    upcoming_ = {rest == "=" ? TokenKind{TOKEN_ASSIGN} : after_angle, 0, static_cast<u16>(rest.size()), loc,
                 rest.data()};
  }
  const Bracket bracket = brackets_.pop();
  --open_angles_;
  qualifier_ = bracket.members;
  follows_typename_ = bracket.follows_typename && upcoming_.kind == TOKEN_SCOPE;
  return TOKEN_RIGHT_ANGLE;
}

Loc Classifier::open_brace() const {
  for (u32 i = brackets_.size(); i-- > 0;) {
    if (brackets_[i].kind == Bracket::Brace) return brackets_[i].loc;
  }
  return {};
}

// Keywords -------------------------------------------------------------------

TokenKind Classifier::classify_word(const Token& word) {
  const Keyword* keyword = keywords_.find(word.name);
  return keyword && is_keyword_here(*keyword, word) ? classify_keyword(*keyword, word) : classify_name(word);
}

bool Classifier::is_keyword_here(const Keyword& keyword, const Token& word) {
  const TokenKind following = upcoming_.kind;
  switch (keyword.when) {
    case Keyword::When::Always: return true;
    case Keyword::When::BeforeWord: return following == TOKEN_WORD && !scopes_.find(word.name).is_type();
    case Keyword::When::BeforeParenthesis: return following == TOKEN_LEFT_PAREN;
    case Keyword::When::InContext: break;
  }
  if (scopes_.find(word.name).is_type()) return false;
  const TokenKind previous = recent().kind;
  const bool starts_declaration =
      is_one_of(previous, {TOKEN_END, TOKEN_SEMICOLON, TOKEN_LEFT_BRACE, TOKEN_RIGHT_BRACE});
  switch (keyword.kind) {
    case TOKEN_ACCESS: return following == TOKEN_WORD || (following == TOKEN_COLON && starts_declaration);
    case TOKEN_TECHNIQUE: return starts_declaration && is_one_of(following, {TOKEN_WORD, TOKEN_LEFT_BRACE});
    default: return previous == TOKEN_ASSIGN && is_one_of(following, {TOKEN_WORD, TOKEN_LEFT_BRACE});
  }
}

TokenKind Classifier::classify_keyword(const Keyword& keyword, const Token& word) {
  const bool is_in_parameters = !brackets_.empty() && brackets_.back().kind == Bracket::Parameters;
  switch (keyword.kind) {
    case TOKEN_MODIFIER: {
      if (!keyword.modifiers.has(ast::Modifier::Unsigned) && !keyword.modifiers.has(ast::Modifier::Signed))
        break;
      const bool has_type = upcoming_.kind == TOKEN_WORD && (is_type_at(0) || recent().kind == TOKEN_TYPE);
      return has_type ? TOKEN_MODIFIER : TOKEN_LONE_SIGN;
    }
    case TOKEN_ELSE:
      if (!upcoming_.is_word("if")) break;
      advance();
      return TOKEN_ELSE_IF;
    case TOKEN_STRUCT: return is_in_parameters ? TOKEN_TYPENAME : TOKEN_STRUCT;
    case TOKEN_TEMPLATE:
      follows_template_ = is_one_of(recent().kind, {TOKEN_DOT, TOKEN_SCOPE});
      return follows_template_ ? kDropped : keyword.kind;
    case TOKEN_TYPENAME:
      follows_typename_ =
          !is_in_parameters || upcoming_.kind == TOKEN_SCOPE ||
          (upcoming_.kind == TOKEN_WORD && is_one_of(peek(1).kind, {TOKEN_SCOPE, TOKEN_LESS}));
      return follows_typename_ ? kDropped : keyword.kind;
    case TOKEN_ACCESS:
      if (upcoming_.kind == TOKEN_COLON) advance();
      return kDropped;
    case TOKEN_TECHNIQUE: skip_effect(word); return kDropped;
    case TOKEN_EFFECT_VALUE: skip_effect(word); break;
    default: break;
  }
  return keyword.kind;
}

// Names ----------------------------------------------------------------------

TokenKind Classifier::classify_name(const Token& word) {
  const TokenKind previous = recent().kind;
  const TokenKind following = upcoming_.kind;
  Symbol symbol;  // What follows a dot is not known until types are.
  if (previous == TOKEN_SCOPE || previous == TOKEN_GLOBAL_SCOPE) {
    symbol = scopes_.find_in(qualifier_, word.name);
  } else if (previous != TOKEN_DOT || following == TOKEN_SCOPE) {
    symbol = scopes_.find(word.name);
  }
  qualifier_ = symbol.members;
  const bool is_dependent = follows_parameter_ && previous == TOKEN_SCOPE && recent(1).is_word();
  follows_parameter_ = symbol.is_parameter;
  opens_arguments_ = false;
  if (following == TOKEN_SCOPE) return TOKEN_TYPE;
  if (is_dependent && !follows_typename_ && following == TOKEN_WORD && !upcoming_.has(Token::kStartsLine))
    context_.diagnostics.report(recent(1).loc, kMissingTypename, recent(1).name, word.name);

  const bool is_named_type = follows_typename_;
  if (following == TOKEN_LESS) {
    const TokenKind guess = symbol.is_template ? TokenKind{TOKEN_END} : guess_template(word, symbol);
    opens_arguments_ = symbol.is_template || is_named_type || guess != TOKEN_END;
    follows_template_ = false;
    if (guess != TOKEN_END && !is_named_type) return guess;
  } else {
    follows_typename_ = follows_template_ = false;
  }
  return is_named_type || is_used_as_type(word, symbol) ? TOKEN_TYPE : TOKEN_NAME;
}

/// Where only a type can stand, an unknown word is one, so that the checker can say what is wrong with it.
bool Classifier::is_used_as_type(const Token& word, const Symbol& symbol) {
  const TokenKind following = upcoming_.kind;
  if (symbol.is_type()) {
    // A method may use a member that is declared below it, and hides the type.
    if (following == TOKEN_DOT || symbol.is_namespace) return false;
    if (!scopes_.is_declared_anywhere(word.name)) return true;
    const bool is_in_statement = !brackets_.empty() && brackets_.back().kind == Bracket::Brace;
    return !is_in_statement ||
           !is_one_of(following, {TOKEN_SEMICOLON, TOKEN_ASSIGN, TOKEN_COMPOUND_ASSIGN, TOKEN_PLUS,
                                  TOKEN_MINUS, TOKEN_SLASH, TOKEN_INCREMENT, TOKEN_DECREMENT});
  }
  if (following != TOKEN_WORD && following != TOKEN_RIGHT_PAREN) return false;
  const TokenKind previous = recent().kind;
  if (previous == TOKEN_DOT) return false;
  const bool is_undeclared = symbol.kind == Symbol::Kind::Undeclared;

  if (following == TOKEN_RIGHT_PAREN) {  // `(Unknown)value`
    const Token& before = recent(1);
    return is_undeclared && previous == TOKEN_LEFT_PAREN &&
           (!before.is_word() || before.kind == TOKEN_RETURN) &&
           is_one_of(peek(1).kind, {TOKEN_WORD, TOKEN_NUMBER});
  }
  if (is_one_of(previous, {TOKEN_END, TOKEN_SEMICOLON, TOKEN_LEFT_BRACE, TOKEN_RIGHT_BRACE, TOKEN_MODIFIER}))
    return true;
  return (is_undeclared || word.has(Token::kStartsLine)) && !upcoming_.has(Token::kStartsLine);
}

/// Decides whether the `<` after a word that is not known to be a template opens arguments anyway, as in
/// `buffer.Load<T>(0)` and `vk::BufferPointer<T> p`. If so gives the word's kind, else `TOKEN_END`.
TokenKind Classifier::guess_template(const Token& word, const Symbol& symbol) {
  const bool is_member = recent().kind == TOKEN_DOT;
  const bool is_unknown = symbol.kind == Symbol::Kind::Undeclared;
  const bool is_from_library =
      recent().kind == TOKEN_SCOPE && (recent(1).is_word("vk") || recent(1).is_word("dx"));
  const bool is_likely =
      follows_template_ || is_from_library || is_type_at(1) || peek(1).kind == TOKEN_GREATER ||
      (is_unknown && (scopes_.is_template_anywhere(word.name) || peek(2).kind == TOKEN_GREATER));
  if (!is_likely) return TOKEN_END;

  const TokenKind after = kind_after_arguments();
  if (after == TOKEN_LEFT_PAREN) return TOKEN_NAME;
  if (after == TOKEN_SCOPE && is_unknown) return TOKEN_TYPE;
  if (follows_template_) return after == TOKEN_WORD ? TOKEN_TYPE : TOKEN_NAME;
  const bool is_declaration = after == TOKEN_WORD && (is_type_at(1) || peek(1).kind == TOKEN_NUMBER);
  return is_unknown && !is_member && (is_declaration || (is_from_library && after != TOKEN_END)) ? TOKEN_TYPE
                                                                                                 : TOKEN_END;
}

/// Whether a type starts there that is not the start of a value such as `float(x)`.
bool Classifier::is_type_at(u32 distance) {
  const bool is_global = peek(distance).kind == TOKEN_SCOPE;
  Symbol symbol{.members = Scopes::kGlobal};
  for (u32 i = distance + (is_global ? 1 : 0); i < kMaxLookahead && peek(i).kind == TOKEN_WORD; i += 2) {
    const Name name = peek(i).name;
    const TokenKind following = peek(i + 1).kind;
    if (const Keyword* keyword = keywords_.find(name);
        keyword && (following == TOKEN_WORD || keyword->kind == TOKEN_DECLTYPE)) {
      return is_one_of(keyword->kind,
                       {TOKEN_MODIFIER, TOKEN_STRUCT, TOKEN_ENUM, TOKEN_TYPENAME, TOKEN_DECLTYPE});
    }
    symbol = i == distance ? scopes_.find(name) : scopes_.find_in(symbol.members, name);
    if (following != TOKEN_SCOPE) return symbol.is_type() && (distance == 0 || following != TOKEN_LEFT_PAREN);
  }
  return false;
}

/// The token after the `>` that matches the upcoming `<`, or `TOKEN_END` if none is near.
TokenKind Classifier::kind_after_arguments() {
  u32 angles = 0;
  u32 parentheses = 0;
  for (u32 i = 0; i < kMaxLookahead; ++i) {
    const TokenKind kind = peek(i).kind;
    if (is_one_of(kind, {TOKEN_END, TOKEN_SEMICOLON, TOKEN_LEFT_BRACE, TOKEN_RIGHT_BRACE, TOKEN_ASSIGN}))
      break;
    if (kind == TOKEN_LEFT_PAREN || kind == TOKEN_LEFT_BRACKET) ++parentheses;
    if ((kind == TOKEN_RIGHT_PAREN || kind == TOKEN_RIGHT_BRACKET) && parentheses-- == 0) break;
    if (parentheses > 0) continue;
    if (is_one_of(kind, {TOKEN_AND, TOKEN_OR, TOKEN_QUESTION})) break;
    if (kind == TOKEN_LESS) ++angles;
    if (kind == TOKEN_SHIFT_RIGHT && --angles == 0) return is_in_angles() ? TOKEN_GREATER : TOKEN_END;
    if ((kind == TOKEN_GREATER || kind == TOKEN_SHIFT_RIGHT) && --angles == 0) return peek(i + 1).kind;
  }
  return TOKEN_END;
}

// Skipping -------------------------------------------------------------------

/// Reads up to and including the `closer` of an `opener` that was just read.
void Classifier::skip_balanced(TokenKind opener, TokenKind closer) {
  for (u32 depth = 1; upcoming_.kind != TOKEN_END; advance()) {
    if (closer == TOKEN_GREATER && upcoming_.kind == TOKEN_GREATER_EQUAL && depth == 1) {
      upcoming_ = {TOKEN_ASSIGN, 0, 1, upcoming_.loc, "="};
      return;
    }
    if (upcoming_.kind == opener) ++depth;
    if (upcoming_.kind == closer && --depth == 0) break;
  }
  advance();
}

void Classifier::skip_effect_block() {
  if (recent().kind == TOKEN_LESS) {
    context_.diagnostics.report(recent().loc, kEffectIgnored);
    skip_balanced(TOKEN_LESS, TOKEN_GREATER);
  } else {
    context_.diagnostics.report(recent().loc, kEffectIgnored)
        .note({}, "to initialize a variable, put '=' before the '{{'");
    close(Bracket::Brace);
    skip_balanced(TOKEN_LEFT_BRACE, TOKEN_RIGHT_BRACE);
  }
}

/// `technique Name <annotations> {...}`, `sampler_state {...}` or `compile ps_2_0 main()`.
void Classifier::skip_effect(const Token& first) {
  context_.diagnostics.report(first.loc, kEffectIgnored);
  while (!is_one_of(upcoming_.kind, {TOKEN_END, TOKEN_SEMICOLON})) {
    const TokenKind kind = upcoming_.kind;
    advance();
    if (kind == TOKEN_LESS) skip_balanced(TOKEN_LESS, TOKEN_GREATER);
    if (kind == TOKEN_LEFT_BRACE) {
      skip_balanced(TOKEN_LEFT_BRACE, TOKEN_RIGHT_BRACE);
      return;
    }
  }
}

bool Classifier::skip_statement(u32 brackets) {
  for (;; next()) {
    const TokenKind kind = recent().kind;
    if (kind == TOKEN_END || brackets_.size() < brackets) return false;
    if (kind == TOKEN_RIGHT_BRACE && upcoming_.kind == TOKEN_WORD) close_all_but_braces();
    if (brackets_.size() > brackets || upcoming_.is_word("else")) continue;
    if (kind == TOKEN_SEMICOLON || (kind == TOKEN_RIGHT_BRACE && upcoming_.kind != TOKEN_COMMA)) return true;
  }
}

}  // namespace refract::frontend
