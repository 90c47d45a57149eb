#pragma once

#include "frontend/includes.h"
#include "frontend/lexer.h"
#include "frontend/macros.h"

namespace refract::frontend {

/// The C preprocessor (C11 6.10), as a stream of tokens. This class obeys directives;
/// `MacroExpander` does the rest.
class Preprocessor final : TokenSource {
 public:
  static constexpr u32 kMaxIncludeDepth = 200;
  /// Over all inclusions, each of which counts as at least `kSmallestInclusion`.
  static constexpr size_t kMaxSourceBytes = size_t{64} << 20;
  static constexpr size_t kSmallestInclusion = 512;

  Preprocessor(Context& context, Sources& sources, const FrontendInput& input);

  /// A pragma is obeyed and then given as one `TOKEN_PRAGMA`.
  void read(Token& token) {
    if (macros_.is_idle()) {
      read_from_file(token);
    } else {
      token = macros_.next_unexpanded();
    }
    macros_.expand_if_macro(token);
    if (token.kind == TOKEN_PRAGMA) obey_pragma(token);
    token.flags |= matrix_order_;
  }

  Token next() {
    Token token;
    read(token);
    return token;
  }

  /// After a fatal error there are no more tokens, and nothing more is worth reporting.
  void halt() { macros_.halt(); }
  bool is_halted() const { return macros_.is_halted(); }

 private:
  struct Inclusion {
    Lexer lexer;
    Loc first_token;
    u32 outer_conditionals;
  };

  struct Conditional {
    Loc loc;
    Name guard;  // Set while this may be the file's include guard.
    bool was_taken = false;
    bool has_else = false;
  };

  Token next_from_file() override;
  void read_from_file(Token& token) {
    while (!inclusions_.empty()) {
      lexer().read(token);
      if (token.kind > TOKEN_HASH || is_for_parser(token)) return;
      if (is_halted()) break;
    }
    token = Token(TOKEN_END, end_);
  }
  bool is_for_parser(Token& token);
  bool is_malformed(const Token& token);
  void open(SourceFile& file, Loc included_at);
  void close();
  Lexer& lexer() { return inclusions_.back().lexer; }

  Token directive(const Token& hash);
  List<Token> read_line();
  List<Token> read_expanded_line();
  const Token* macro_name(const Token& directive, List<Token> line);
  void define(const Token& directive);
  void set_line(const Token& directive, List<Token> line);

  void include(const Token& directive);
  bool read_header_name(HeaderName& name, Loc& loc);

  void begin_conditional(const Token& hash, const Token& directive);
  bool continue_conditional(const Token& directive);
  bool test(const Token& directive, List<Token> line);
  void skip_branches();

  Token pragma(const Token& directive);
  void obey_pragma(Token pragma);
  void save_or_restore_macro(bool saves, const Token& quoted_name);

  Context& context_;
  Sources& sources_;
  const FrontendInput& input_;
  IncludeSearch includes_;
  MacroExpander macros_;
  Vec<Inclusion> inclusions_;
  Vec<SourceFile*> open_files_;  // Parallel to `inclusions_`.
  Vec<Conditional> conditionals_;
  Vec<Token> line_;
  Loc line_end_;
  Loc end_;
  Map<Name, Vec<Macro*>*> saved_macros_;
  size_t source_bytes_ = 0;
  u8 matrix_order_ = 0;  // A `Token::Flag`.
};

}  // namespace refract::frontend
