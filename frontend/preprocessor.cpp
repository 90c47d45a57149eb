#include "frontend/preprocessor.h"

#include "frontend/condition.h"
#include "frontend/literals.h"
#include "frontend/predefined.h"

namespace refract::frontend {

namespace {

constexpr Error<2> kWideEncoding{"unsupported-encoding", "'{}' is encoded as {}; save it as UTF-8"};
constexpr Error<1> kSourceTooLarge{"source-too-large", "the source and all that it includes exceed {} MiB"};
constexpr Error<> kUnclosedComment{"unclosed-comment", "this comment has no closing '*/'"};
constexpr Error<1> kUnknownDirective{"unknown-directive", "'#{}' is not a preprocessor directive"};
constexpr Error<2> kInvalidDirective{"invalid-directive", "'#{}' needs {}"};
constexpr Error<1> kUserError{"error-directive", "{}"};
constexpr Warning<1> kUserWarning{"warning-directive", "{}"};
constexpr Warning<1> kMacroRedefined{"macro-redefined", "macro '{}' is redefined differently"};
constexpr Error<1> kIncludeNotFound{"include-not-found", "cannot find '{}'"};
constexpr Error<2> kIncludeUnreadable{"include-unreadable", "cannot read '{}': {}"};
constexpr Error<1> kIncludeTooDeep{"include-too-deep", "'#include' is nested more than {} deep"};
constexpr Error<> kUnclosedConditional{"unclosed-conditional", "this conditional has no '#endif'"};
constexpr Error<2> kMisplacedBranch{"misplaced-conditional", "'#{}' {}"};
constexpr Warning<> kInvalidPackMatrix{
    "invalid-pack-matrix", "'#pragma pack_matrix' needs '(row_major)' or '(column_major)'; it is ignored"};

constexpr string_view kDirectives[] = {"define", "undef", "include", "if",   "ifdef", "ifndef", "elif",
                                       "else",   "endif", "pragma",  "line", "error", "warning"};

bool begins_conditional(const Token& word) {
  return word.is_word("if") || word.is_word("ifdef") || word.is_word("ifndef");
}

bool continues_conditional(const Token& word) {
  return word.is_word("endif") || word.is_word("else") || word.is_word("elif") || word.is_word("elifdef") ||
         word.is_word("elifndef");
}

/// Empty for ASCII, UTF-8 and the Windows code pages.
string_view wide_encoding_of(string_view text) {
  using namespace std::string_view_literals;
  if (text.starts_with("\xff\xfe\0\0"sv) || text.starts_with("\0\0\xfe\xff"sv)) return "UTF-32";
  const bool has_mark = text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff");
  const bool alternates = text.size() >= 4 && (text[0] == 0) != (text[1] == 0) &&
                          (text[0] == 0) == (text[2] == 0) && (text[1] == 0) == (text[3] == 0);
  return has_mark || alternates ? "UTF-16" : "";
}

/// The `X` of `#ifndef X`, `#if !defined X` or `#if !defined(X)`.
Name guard_of(const Token& directive, List<Token> line) {
  if (directive.name == "ifndef") return !line.empty() && line[0].is_word() ? line[0].name : Name();
  if ((line.size() != 3 && line.size() != 5) || line[0].kind != TOKEN_NOT || !line[1].is_word("defined"))
    return {};
  if (line.size() == 5 && line[2].kind != TOKEN_LEFT_PAREN) return {};
  const Token& name = line[line.size() / 2 + 1];
  return name.is_word() ? name.name : Name();
}

string_view unquoted(const Token& string) { return string.spelling().substr(1, string.length - 2U); }

}  // namespace

Preprocessor::Preprocessor(Context& context, Sources& sources, const FrontendInput& input)
    : context_(context),
      sources_(sources),
      input_(input),
      includes_(context.arena, input),
      macros_(context, sources, *this),
      inclusions_(context.arena),
      open_files_(context.arena),
      conditionals_(context.arena),
      line_(context.arena),
      saved_macros_(context.arena) {
  open(includes_.main_file(), {});
  if (input.is_embedded) return;
  open(*context.arena.make<SourceFile>("<built-in>", predefined_macros(context.arena, input)), {});
}

// Files ----------------------------------------------------------------------

Token Preprocessor::next_from_file() {
  Token token;
  read_from_file(token);
  return token;
}

/// Acts on the end of a file, a malformed token or a `#`. A pragma takes the token's place.
bool Preprocessor::is_for_parser(Token& token) {
  if (token.kind == TOKEN_END) {
    end_ = token.loc;
    close();
    return false;
  }
  if (is_malformed(token)) return false;
  if (!token.has(Token::kStartsLine)) return true;
  token = directive(token);
  return token.kind == TOKEN_PRAGMA;
}

bool Preprocessor::is_malformed(const Token& token) {
  if (token.kind != TOKEN_OPEN_COMMENT && token.kind != TOKEN_TOO_LONG) return false;
  if (token.kind == TOKEN_TOO_LONG) {
    report_long_token(context_, token.loc);
  } else {
    context_.diagnostics.report(token.loc, kUnclosedComment);
  }
  halt();
  return true;
}

void Preprocessor::open(SourceFile& file, Loc included_at) {
  if (is_halted()) return;
  string_view text = file.text;
  if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
  const string_view encoding = wide_encoding_of(text);
  source_bytes_ += max(text.size(), kSmallestInclusion);
  const bool is_usable = encoding.empty() && source_bytes_ <= kMaxSourceBytes;

  const Loc start = sources_.add_file(file.path, is_usable ? text : "", included_at, input_.is_embedded);
  if (!is_usable || !start) {
    const Loc loc = included_at ? included_at : start;
    if (encoding.empty()) {
      context_.diagnostics.report(loc, kSourceTooLarge, kMaxSourceBytes >> 20);
    } else {
      context_.diagnostics.report(loc, kWideEncoding, file.path, encoding);
    }
    halt();
    return;
  }
  const Lexer lexer(context_, text, start);
  inclusions_.push({lexer, included_at ? Lexer(lexer).next().loc : Loc{}, conditionals_.size()});
  open_files_.push(&file);
}

void Preprocessor::close() {
  open_files_.pop();
  if (conditionals_.size() > inclusions_.pop().outer_conditionals) {
    context_.diagnostics.report(conditionals_.back().loc, kUnclosedConditional);
    halt();
  }
}

// Directives -----------------------------------------------------------------

/// Gives a token only for a pragma.
Token Preprocessor::directive(const Token& hash) {
  const Token word = lexer().next_in_line();
  if (word.kind == TOKEN_END || is_malformed(word)) return {};
  if (word.is_word("define")) {
    define(word);
  } else if (begins_conditional(word)) {
    begin_conditional(hash, word);
  } else if (continues_conditional(word)) {
    if (!continue_conditional(word)) skip_branches();
  } else if (word.is_word("include")) {
    include(word);
  } else if (word.is_word("pragma")) {
    return pragma(word);
  } else if (word.is_word("undef")) {
    if (const Token* name = macro_name(word, read_line())) macros_.define(name->name, nullptr);
  } else if (word.is_word("line") || word.kind == TOKEN_NUMBER) {
    set_line(word, read_expanded_line());
  } else if (word.is_word("error") || word.is_word("warning")) {
    Text message(context_.arena);
    append_spellings(message, read_line());
    if (message.empty()) message << '#' << word.name;
    if (word.name == "error") {
      context_.diagnostics.report(word.loc, kUserError, message.view());
    } else {
      context_.diagnostics.report(word.loc, kUserWarning, message.view());
    }
  } else {
    Diagnostic& error = context_.diagnostics.report(word.loc, kUnknownDirective, word.spelling());
    Suggestion suggestion(word.spelling());
    for (const string_view known : kDirectives) suggestion.consider(known);
    if (!suggestion.best().empty()) error.note({}, "did you mean '#{}'?", suggestion.best());
    read_line();
  }
  return {};
}

/// The rest of the line, good until the next is read.
List<Token> Preprocessor::read_line() {
  line_.clear();
  for (;;) {
    const Token token = lexer().next_in_line();
    line_end_ = token.loc;
    if (token.kind == TOKEN_END || is_malformed(token)) return line_.list();
    line_.push(token);
  }
}

List<Token> Preprocessor::read_expanded_line() {
  const List<Token> line = read_line();
  Vec<Token> expanded(context_.arena);
  macros_.begin_isolation(line, line_end_);
  for (Token token = macros_.next(); token.kind != TOKEN_END; token = macros_.next()) expanded.push(token);
  macros_.end_isolation();
  return expanded.list();
}

const Token* Preprocessor::macro_name(const Token& directive, List<Token> line) {
  if (!line.empty() && line[0].kind == TOKEN_WORD && line[0].name != "defined") return line.data();
  const Loc loc = line.empty() ? directive.loc : line[0].loc;
  context_.diagnostics.report(loc, kInvalidDirective, directive.name, "the name of a macro");
  return nullptr;
}

void Preprocessor::define(const Token& directive) {
  const List<Token> line = read_line();
  const Token* name = macro_name(directive, line);
  Macro* macro = name ? parse_macro_definition(context_, *name, line.subspan(1)) : nullptr;
  if (!macro) return;
  const Macro* previous = macros_.find(macro->name);
  if (previous && !have_same_definition(*previous, *macro)) {
    Diagnostic& warning = context_.diagnostics.report(macro->loc, kMacroRedefined, macro->name);
    if (previous->loc) warning.note(previous->loc, "the earlier definition is here");
  }
  macros_.define(macro->name, macro);
}

/// `#line 7 "name"`, or `# 7 "name"` as other preprocessors write it.
void Preprocessor::set_line(const Token& directive, List<Token> line) {
  Token number = directive;
  if (directive.is_word() && !line.empty()) {
    number = line[0];
    line = line.subspan(1);
  }
  bool is_valid = number.kind == TOKEN_NUMBER && (line.empty() || line[0].kind == TOKEN_STRING);
  u64 value = 0;
  for (const char digit : number.spelling()) {
    value = value * 10 + static_cast<u8>(digit - '0');
    is_valid = is_valid && is_digit(digit) && value <= INT32_MAX;
  }
  if (!is_valid) {
    context_.diagnostics.report(number.loc, kInvalidDirective, "line",
                                "a line number and perhaps a quoted file name");
    return;
  }

  // A Windows path is often written with single backslashes, so only `\\` and `\"` are escapes.
  Text path(context_.arena);
  for (string_view rest = line.empty() ? "" : unquoted(line[0]); !rest.empty(); rest.remove_prefix(1)) {
    if (rest.starts_with("\\\\") || rest.starts_with("\\\"")) rest.remove_prefix(1);
    path << rest[0];
  }
  sources_.add_line_mark(lexer().next_line_loc(), static_cast<u32>(value), path.view());
}

// Includes -------------------------------------------------------------------

/// Reads from the macro expander. Reports an error and gives false if no name is there.
bool Preprocessor::read_header_name(HeaderName& name, Loc& loc) {
  const Token first = macros_.next();
  loc = first.loc;
  if (first.kind == TOKEN_STRING) name = {unquoted(first)};
  if (first.kind == TOKEN_LESS) {
    // Only a name that came out of a macro has its parts expanded.
    const auto next = [&] { return Sources::is_in_macro(loc) ? macros_.next() : macros_.next_unexpanded(); };
    Text text(context_.arena);
    Token token = next();
    for (; token.kind != TOKEN_GREATER && token.kind != TOKEN_END && text.size() < Token::kMaxLength;
         token = next()) {
      text << (token.has(Token::kSpacing) && !text.empty() ? " " : "") << token.spelling();
    }
    if (token.kind == TOKEN_GREATER) name = {text.view(), true};
  }
  if (name.text.empty() && !is_halted()) {
    context_.diagnostics.report(loc, kInvalidDirective, "include", "a file name in quotes or angle brackets");
    halt();
  }
  return !is_halted();
}

void Preprocessor::include(const Token& directive) {
  HeaderName name;
  Loc loc;
  const List<Token> line = read_line();
  macros_.begin_isolation(line, directive.loc);
  const bool has_name = read_header_name(name, loc);
  macros_.end_isolation();
  if (!has_name) return;

  SourceFile* file = includes_.find(name, open_files_.list());
  if (!file) {
    context_.diagnostics.report(loc, kIncludeNotFound, name.text).note({}, "add its directory with -I");
  } else if (!file->is_readable) {
    context_.diagnostics.report(loc, kIncludeUnreadable, file->path, file->text);
  } else if (file->has_pragma_once || (file->guard && macros_.find(file->guard))) {
    return;
  } else if (inclusions_.size() > kMaxIncludeDepth) {
    Diagnostic& error = context_.diagnostics.report(loc, kIncludeTooDeep, kMaxIncludeDepth);
    if (contains(open_files_, file))
      error.note({}, "'{}' includes itself; give it '#pragma once'", name.text);
  } else {
    if (!file->is_listed && input_.included_files) input_.included_files->push(file->path);
    file->is_listed = true;
    open(*file, loc);
    return;
  }
  halt();
}

// Conditionals ---------------------------------------------------------------

bool Preprocessor::test(const Token& directive, List<Token> line) {
  if (directive.name.text().ends_with("def")) {
    const Token* name = macro_name(directive, line);
    return name && (macros_.find(name->name) == nullptr) == directive.name.text().ends_with("ndef");
  }
  const auto has_include = [&] {
    HeaderName name;
    Loc loc;
    return read_header_name(name, loc) && includes_.find(name, open_files_.list());
  };
  macros_.begin_isolation(line, line_end_);
  const bool is_true = evaluate_condition(context_, macros_, has_include);
  macros_.end_isolation();
  return is_true;
}

void Preprocessor::begin_conditional(const Token& hash, const Token& directive) {
  const List<Token> line = read_line();
  const Name guard = hash.loc == inclusions_.back().first_token ? guard_of(directive, line) : Name();
  const bool is_taken = test(directive, line);
  conditionals_.push({directive.loc, guard, is_taken});
  if (!is_taken) skip_branches();
}

/// Obeys `#elif`, `#else` or `#endif`. True if the text after it is to be read.
bool Preprocessor::continue_conditional(const Token& directive) {
  const List<Token> line = read_line();
  if (conditionals_.size() == inclusions_.back().outer_conditionals) {
    context_.diagnostics.report(directive.loc, kMisplacedBranch, directive.name, "has no '#if'");
    return true;
  }
  if (directive.name == "endif") {
    const Name guard = conditionals_.pop().guard;
    if (guard && Lexer(lexer()).next().kind == TOKEN_END) open_files_.back()->guard = guard;
    return true;
  }

  Conditional& conditional = conditionals_.back();
  if (conditional.has_else) {
    context_.diagnostics.report(directive.loc, kMisplacedBranch, directive.name, "comes after '#else'");
  }
  conditional.guard = {};
  conditional.has_else = directive.name == "else";
  if (conditional.was_taken) return false;
  conditional.was_taken = conditional.has_else || test(directive, line);
  return conditional.was_taken;
}

void Preprocessor::skip_branches() {
  for (u32 depth = 0; !is_halted();) {
    const Token hash = lexer().skip_to_directive();
    if (hash.kind == TOKEN_END || is_malformed(hash)) return;
    const Token word = lexer().next_in_line();
    if (begins_conditional(word)) {
      ++depth;
    } else if (depth > 0) {
      depth -= word.is_word("endif") ? 1 : 0;
    } else if (continues_conditional(word) && continue_conditional(word)) {
      return;
    }
  }
}

// Pragmas --------------------------------------------------------------------

Token Preprocessor::pragma(const Token& directive) {
  const List<Token> line = read_line();
  if (!line.empty() && line[0].is_word("once")) {
    open_files_.back()->has_pragma_once = true;
    return {};
  }
  Text text(context_.arena);
  append_spellings(text, line);
  return {TOKEN_PRAGMA, 0, static_cast<u16>(min(text.size(), Token::kMaxLength)), directive.loc,
          text.view().data()};
}

/// Most that matter have the form `name(argument)`. The rest are passed over.
void Preprocessor::obey_pragma(Token pragma) {
  Text text(context_.arena);
  text << pragma.spelling() << '\0';
  Lexer lexer(context_, text.view().substr(0, pragma.length), {});
  const Token name = lexer.next();
  const bool is_opened = lexer.next().kind == TOKEN_LEFT_PAREN;
  Token argument = lexer.next();
  const Token last = lexer.next();
  const bool has_argument = is_opened && last.kind == TOKEN_RIGHT_PAREN;

  if (name.is_word("pack_matrix")) {
    argument.loc = pragma.loc;
    macros_.begin_isolation({&argument, 1}, pragma.loc);
    const Token order = macros_.next();
    macros_.end_isolation();
    if (has_argument && (order.is_word("row_major") || order.is_word("column_major"))) {
      matrix_order_ = order.name == "row_major" ? Token::kRowMajor : Token::kColumnMajor;
    } else {
      context_.diagnostics.report(pragma.loc, kInvalidPackMatrix);
    }
  } else if (name.is_word("push_macro") || name.is_word("pop_macro")) {
    if (has_argument && argument.kind == TOKEN_STRING)
      save_or_restore_macro(name.name == "push_macro", argument);
  } else if (name.is_word("dxc") && argument.is_word("ignored") && last.spelling().starts_with("\"-W")) {
    context_.diagnostics.ignore_warning(unquoted(last).substr(2));
  } else if (name.is_word("once") && !open_files_.empty()) {
    open_files_.back()->has_pragma_once = true;
  }
}

void Preprocessor::save_or_restore_macro(bool saves, const Token& quoted_name) {
  const Name name = context_.names.intern(unquoted(quoted_name));
  Vec<Macro*>*& saved = saved_macros_[name];
  if (!saved) saved = context_.arena.make<Vec<Macro*>>(context_.arena);
  if (saves) {
    saved->push(macros_.find(name));
  } else if (!saved->empty()) {
    macros_.define(name, saved->pop());
  }
}

}  // namespace refract::frontend
