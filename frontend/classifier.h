#pragma once

#include "frontend/keywords.h"
#include "frontend/preprocessor.h"
#include "frontend/scopes.h"

namespace refract::frontend {

/// Settles, between the preprocessor and the parser, everything that one token of lookahead cannot:
///
/// - a word is a keyword, a `TYPE` or a `NAME`;
/// - `<` and `>` are comparisons or the brackets of a template, and `>>` may close two;
/// - `::` continues a path or starts one.
///
/// It also drops what means nothing here: pragmas, access specifiers and the effects framework's blocks.
class Classifier {
 public:
  Classifier(Context& context, Preprocessor& preprocessor, Scopes& scopes);

  /// The reference is good for three more calls.
  const Token& next();

  /// The token that `next` gave last is at distance zero. Reaches back two more.
  const Token& recent(u32 distance = 0) const { return recent_[(count_ - distance) % kRemembered]; }

  /// For a word that starts a statement, but was read before the scope of the last statement ended.
  TokenKind classify_again();

  ast::Modifiers modifiers_of(const Token& modifier) { return keywords_.find(modifier.name)->modifiers; }

  /// Passes over the rest of `<annotations>` or `{ states }`, whose first token was the last one given.
  void skip_effect_block();

  u32 open_brackets() const { return brackets_.size(); }
  /// The innermost `{` that is still open, if any.
  Loc open_brace() const;

  /// After a syntax error, passes over the rest of the statement or declaration, which began with
  /// `brackets` open. False if that stopped at a token, `recent()`, that the parser must still see.
  bool skip_statement(u32 brackets);

 private:
  static constexpr u32 kRemembered = 4;
  static constexpr TokenKind kDropped = TOKEN_PRAGMA;

  struct Bracket {
    enum Kind : u8 { Round, ForHeader, Square, Brace, Arguments, Parameters };

    Kind kind;
    bool follows_typename;
    bool follows_decltype;
    ScopeId members;  // Of the template that these are the arguments of.
    Loc loc;
  };

  void read(Token& token);
  void advance();
  const Token& peek(u32 distance);

  TokenKind classify_punctuation(const Token& token);
  bool is_in_angles() const { return !brackets_.empty() && brackets_.back().kind >= Bracket::Arguments; }
  bool follows_operator_name() const;
  TokenKind open(Bracket::Kind kind, const Token& token);
  void close(Bracket::Kind kind);
  void close_parenthesis();
  void close_all_but_braces();
  TokenKind close_angle(Token& token);

  TokenKind classify_word(const Token& word);
  bool is_keyword_here(const Keyword& keyword, const Token& word);
  TokenKind classify_keyword(const Keyword& keyword, const Token& word);
  TokenKind classify_name(const Token& word);
  bool is_used_as_type(const Token& word, const Symbol& symbol);
  TokenKind guess_template(const Token& word, const Symbol& symbol);
  bool is_type_at(u32 distance);
  TokenKind kind_after_arguments();

  void skip_effect(const Token& first);
  void skip_balanced(TokenKind opener, TokenKind closer);

  Context& context_;
  Preprocessor& preprocessor_;
  Scopes& scopes_;
  Keywords keywords_;

  Token upcoming_;
  Vec<Token> further_;  // Read ahead, beyond `upcoming_`, from `further_start_` on.
  u32 further_start_ = 0;
  Token recent_[kRemembered];
  u32 count_ = kRemembered;

  Vec<Bracket> brackets_;
  u32 open_angles_ = 0;
  ScopeId qualifier_ = 0;         // Where to look up a word after `::`.
  bool opens_arguments_ = false;  // The upcoming `<` does.
  bool follows_typename_ = false;
  bool follows_template_ = false;
  bool ends_decltype_ = false;      // The latest `)` does.
  bool follows_parameter_ = false;  // The latest name is a template's parameter.
};

}  // namespace refract::frontend
