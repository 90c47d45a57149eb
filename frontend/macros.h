#pragma once

#include "frontend/token.h"
#include "support/context.h"
#include "support/sources.h"

namespace refract::frontend {

struct Macro {
  enum class Builtin : u8 { None, File, Line, Counter, Pragma, HasInclude };

  Name name;
  Loc loc;
  /// A use of a parameter is a `TOKEN_PARAMETER` whose `length` is its index. The `length`
  /// of a `TOKEN_VA_OPT` counts the tokens between its parentheses.
  List<Token> body;
  u32 parameter_count = 0;  // With `...`, which comes last.
  Builtin builtin = Builtin::None;
  bool is_function = false;
  bool is_variadic = false;
  /// The body has no parameters and no `##`, so it is its own expansion.
  bool is_verbatim = true;
  bool is_expanding = false;
};

/// Reads the tokens after `#define`. Null if it reported an error.
Macro* parse_macro_definition(Context& context, const Token& name, List<Token> rest);

bool have_same_definition(const Macro& a, const Macro& b);

/// Where tokens come from when no expansion has any left.
class TokenSource {
 public:
  virtual Token next_from_file() = 0;

 protected:
  ~TokenSource() = default;
};

/// Replaces macros as C11 6.10.3 says, with `__VA_OPT__` and GNU's `, ## __VA_ARGS__`.
class MacroExpander {
 public:
  /// Calls nested in each other's arguments.
  static constexpr u32 kMaxArgumentDepth = 128;
  /// Tokens that all of a unit's expansions may handle.
  static constexpr size_t kMaxExpandedTokens = 16'000'000;
  /// By one macro that is written in a file, with all that it leads to. This bounds the buffers.
  static constexpr size_t kMaxTokensInOneUse = 4'000'000;

  MacroExpander(Context& context, Sources& sources, TokenSource& source);

  Macro* find(Name name) const { return macros_.get(name); }
  /// Null undefines.
  void define(Name name, Macro* macro) { macros_[name] = macro; }

  Token next() {
    Token token = next_unexpanded();
    expand_if_macro(token);
    return token;
  }
  Token next_unexpanded() { return is_idle() ? source_.next_from_file() : next_from_frames(); }

  /// Whether the next token is the source's.
  bool is_idle() const { return frames_.empty(); }
  /// Replaces the token that was just read by the first of its expansion.
  void expand_if_macro(Token& token) {
    if (token.kind == TOKEN_WORD && find(token.name)) token = expand_fully(token);
  }

  /// Until `end_isolation`, reads `tokens` and then `TOKEN_END`.
  void begin_isolation(List<Token> tokens, Loc end);
  void end_isolation();

  /// After a fatal error there are no more tokens.
  void halt();
  bool is_halted() const { return is_halted_; }

 private:
  /// Tokens waiting to be read: an expansion, an isolated list, or a token that was put back.
  struct Frame {
    const Token* next;
    const Token* end;
    Macro* macro = nullptr;
    Vec<Token>* buffer = nullptr;  // Recycled when the frame ends.
    u32 loc_shift = 0;
    Loc isolation_end;
    bool is_isolated = false;
  };

  struct Range {
    u32 begin = 0;
    u32 end = 0;
  };

  struct Argument {
    Range written;
    Range expanded;
    bool is_expanded = false;
  };

  struct Call {
    const Macro& macro;
    Loc loc;
    u32 first_argument;  // In `arguments_`.
    Vec<Token>& written;
    Vec<Token>& expanded;
    u32 loc_shift = 0;
  };

  Token next_from_frames();
  void pop_frame();
  void push_token(const Token& token);
  Vec<Token>& take_buffer();
  void recycle(Vec<Token>& buffer);
  bool spend(size_t tokens, Loc loc);

  Token expand_fully(Token token);
  bool expand(Macro& macro, const Token& name);
  void expand_builtin(const Call& call);
  u32 add_expansion(const Macro& macro, Loc use);
  bool collect_arguments(Call& call);
  bool check_argument_count(Call& call);
  List<Token> written_argument(const Call& call, u32 index) const;
  List<Token> expanded_argument(const Call& call, u32 index);
  void substitute(const Call& call, List<Token> body, Vec<Token>& out);
  void append_operand(const Call& call, List<Token> operand, bool is_pasted, Vec<Token>& out);
  void paste(Vec<Token>& tokens, u32 right, Loc loc);
  Token stringize(List<Token> tokens, Loc loc);
  Token make_token(TokenKind kind, string_view text, Loc loc);

  Context& context_;
  Sources& sources_;
  TokenSource& source_;
  NameTable<Macro*> macros_;
  Vec<Frame> frames_;
  Vec<Argument> arguments_;
  Vec<Vec<Token>*> spare_buffers_;
  size_t spent_ = 0;
  size_t spent_before_use_ = 0;
  u32 argument_depth_ = 0;
  u32 counter_ = 0;
  bool is_halted_ = false;
};

/// Appends the tokens' spellings, with one space wherever there was any.
void append_spellings(Text& out, List<Token> tokens);

/// Reports a `TOKEN_TOO_LONG`.
void report_long_token(Context& context, Loc loc);

}  // namespace refract::frontend
