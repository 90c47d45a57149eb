#include "frontend/frontend.h"

#include "frontend/literals.h"
#include "frontend/parser.h"

namespace refract {

namespace {

using frontend::Token;

/// Writes tokens on the lines that they came from, so that errors in the result point at the original.
class PreprocessedText {
 public:
  PreprocessedText(Context& context, const Sources& sources)
      : context_(context), sources_(sources), out_(context.arena), pair_(context.arena) {}

  void add(const Token& token) {
    const Position position = sources_.position(token.loc);
    const bool is_pragma = token.kind == TOKEN_PRAGMA;
    // The tokens of a macro call that spans lines come in any order, and stay on one line.
    const bool moves = is_pragma || is_line_empty() || position.path != path_ || position.line > line_ ||
                       token.has(Token::kStartsLine);
    if (moves) move_to(position, is_pragma);

    if (is_line_empty()) {
      out_ << position.line_text.substr(0, is_pragma ? 0 : position.line_text.find_first_not_of(" \t"));
    } else if (token.has(Token::kSpacing) || would_merge(token)) {
      out_ << ' ';
    }
    out_ << (is_pragma ? "#pragma " : "") << token.spelling();
    for (const char c : token.spelling()) line_ += c == '\n' ? 1 : 0;
    previous_ = token;
    if (is_pragma) end_line();
  }

  string_view finish() {
    if (!is_line_empty()) end_line();
    return out_.view();
  }

 private:
  static constexpr u32 kMaxBlankLines = 8;

  bool is_line_empty() const { return out_.empty() || out_.view().back() == '\n'; }

  void end_line() {
    out_ << '\n';
    ++line_;
  }

  void move_to(const Position& position, bool needs_own_line) {
    const bool is_same_file = !out_.empty() && position.path == path_;
    if (!is_line_empty() && (needs_own_line || !is_same_file || position.line != line_)) end_line();
    if (is_same_file && position.line >= line_ && position.line - line_ <= kMaxBlankLines) {
      while (line_ < position.line) end_line();
      return;
    }
    path_ = position.path;
    line_ = position.line;
    frontend::append_escaped(out_ << "#line " << line_ << " \"", path_);
    out_ << "\"\n";
  }

  /// Macros can put tokens side by side that would read back as one, as in `-NEGATIVE`.
  bool would_merge(const Token& token) {
    if (previous_.loc.offset + previous_.length == token.loc.offset && !Sources::is_in_macro(token.loc))
      return false;
    if (previous_.kind == TOKEN_DOT && token.kind == TOKEN_DOT) return true;
    pair_.truncate(0);
    pair_ << previous_.spelling() << token.spelling() << '\0';
    const Token first = frontend::Lexer(context_, pair_.view().substr(0, pair_.size() - 1), {}).next();
    return first.kind != previous_.kind || first.length != previous_.length;
  }

  Context& context_;
  const Sources& sources_;
  Text out_;
  Text pair_;
  Token previous_;
  string_view path_;
  u32 line_ = 0;
};

string_view class_of(const Token& token) {
  const string_view name = frontend::name_of_kind(token.kind);
  if (token.kind == TOKEN_STRAY) return "stray";
  if (name != token.spelling() && token.kind != TOKEN_STRUCT && token.kind != TOKEN_CBUFFER) return name;
  return token.kind == TOKEN_NAME || token.kind == TOKEN_TYPE ? name
         : token.is_word()                                    ? "keyword"
                                                              : "punctuation";
}

}  // namespace

const ast::Unit* parse(Context& context, Sources& sources, const FrontendInput& input) {
  const u32 earlier_errors = context.diagnostics.error_count();
  frontend::Preprocessor preprocessor(context, sources, input);
  const ast::Unit* unit = frontend::Parser(context, preprocessor, nullptr).parse();
  return context.diagnostics.error_count() == earlier_errors ? unit : nullptr;
}

string_view preprocess(Context& context, Sources& sources, const FrontendInput& input) {
  frontend::Preprocessor preprocessor(context, sources, input);
  PreprocessedText text(context, sources);
  for (Token token = preprocessor.next(); token.kind != TOKEN_END; token = preprocessor.next())
    text.add(token);
  return text.finish();
}

string_view dump_tokens(Context& context, Sources& sources, const FrontendInput& input) {
  // Which words are types depends on the declarations before them, so this takes a parse.
  frontend::Preprocessor preprocessor(context, sources, input);
  Vec<Token> tokens(context.arena);
  frontend::Parser(context, preprocessor, &tokens).parse();

  Text out(context.arena);
  string_view path = input.path;
  for (const Token& token : tokens) {
    if (token.kind == TOKEN_END) break;
    const Position position = sources.position(token.loc);
    if (position.path != path) out << "in " << position.path << '\n';
    path = position.path;
    out.format("{:>4}:{:<4} {:<12} {}", position.line, position.column, class_of(token), token.spelling());
    if (Sources::is_in_macro(token.loc)) out << "  (from " << sources.macro_use(token.loc).macro << ')';
    out << '\n';
  }
  return out.view();
}

}  // namespace refract
