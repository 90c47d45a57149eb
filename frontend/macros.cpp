#include "frontend/macros.h"

#include "frontend/lexer.h"
#include "frontend/literals.h"

namespace refract::frontend {

namespace {

constexpr Error<1> kUnclosedCall{"unclosed-macro-call", "the arguments of macro '{}' have no closing ')'"};
constexpr Error<4> kArgumentCount{"macro-argument-count", "macro '{}' takes {}{}, but was given {}"};
constexpr Error<1> kArgumentsTooDeep{"macro-too-deep", "macro calls are nested more than {} deep"};
constexpr Error<1> kExpansionTooLarge{"macro-too-large", "macros expand to more than {} tokens"};
constexpr Error<1> kTokenTooLong{"token-too-long", "this token is longer than {} bytes"};
constexpr Error<> kPragmaNeedsString{"invalid-pragma-operator", "'_Pragma' takes one string literal"};
constexpr Warning<2> kInvalidPaste{"invalid-paste", "pasting '{}' and '{}' does not give one token"};

/// What remembering an expansion for backtraces costs, in tokens.
constexpr size_t kExpansionCost = 4;

/// How many tokens of a body make up the operand that it starts with.
size_t operand_size(const Macro& macro, List<Token> body) {
  const size_t hash = macro.is_function && body[0].kind == TOKEN_HASH ? 1 : 0;
  return hash + (body[hash].kind == TOKEN_VA_OPT ? body[hash].length + 3U : 1U);
}

}  // namespace

void report_long_token(Context& context, Loc loc) {
  context.diagnostics.report(loc, kTokenTooLong, Token::kMaxLength);
}

void append_spellings(Text& out, List<Token> tokens) {
  for (const Token& token : tokens) {
    if (&token != tokens.data() && token.has(Token::kSpacing)) out << ' ';
    out << token.spelling();
  }
}

MacroExpander::MacroExpander(Context& context, Sources& sources, TokenSource& source)
    : context_(context),
      sources_(sources),
      source_(source),
      macros_(context.arena),
      frames_(context.arena),
      arguments_(context.arena),
      spare_buffers_(context.arena) {
  const auto add = [&](string_view spelling, Macro::Builtin builtin) -> Macro& {
    Macro& macro = *context.arena.make<Macro>(context.names.intern(spelling));
    macro.builtin = builtin;
    define(macro.name, &macro);
    return macro;
  };
  add("__FILE__", Macro::Builtin::File);
  add("__LINE__", Macro::Builtin::Line);
  add("__COUNTER__", Macro::Builtin::Counter);
  add("__has_include", Macro::Builtin::HasInclude);
  Macro& pragma = add("_Pragma", Macro::Builtin::Pragma);
  pragma.is_function = true;
  pragma.parameter_count = 1;
}

// Frames ---------------------------------------------------------------------

Token MacroExpander::next_from_frames() {
  if (is_halted_) return {};
  // A frame ends only when it is read past, so its macro stays disabled while its last token is examined.
  while (!frames_.empty()) {
    Frame& frame = frames_.back();
    if (frame.next != frame.end) {
      Token token = *frame.next++;
      token.loc.offset += frame.loc_shift;
      const Macro* macro = token.kind == TOKEN_WORD ? find(token.name) : nullptr;
      if (macro && macro->is_expanding) token.flags |= Token::kPainted;
      return token;
    }
    if (frame.is_isolated) return Token(TOKEN_END, frame.isolation_end);
    pop_frame();
  }
  return source_.next_from_file();
}

void MacroExpander::pop_frame() {
  const Frame frame = frames_.pop();
  if (frame.macro) frame.macro->is_expanding = false;
  if (frame.buffer) recycle(*frame.buffer);
}

void MacroExpander::push_token(const Token& token) {
  Vec<Token>& buffer = take_buffer();
  buffer.push(token);
  frames_.push({.next = buffer.begin(), .end = buffer.end(), .buffer = &buffer});
}

void MacroExpander::begin_isolation(List<Token> tokens, Loc end) {
  frames_.push({.next = tokens.data(),
                .end = tokens.data() + tokens.size(),
                .isolation_end = end,
                .is_isolated = true});
}

void MacroExpander::end_isolation() {
  if (is_halted_) return;
  while (!frames_.back().is_isolated) pop_frame();
  pop_frame();
}

void MacroExpander::halt() {
  is_halted_ = true;
  begin_isolation({}, {});
}

Vec<Token>& MacroExpander::take_buffer() {
  return spare_buffers_.empty() ? *context_.arena.make<Vec<Token>>(context_.arena) : *spare_buffers_.pop();
}

void MacroExpander::recycle(Vec<Token>& buffer) {
  buffer.clear();
  spare_buffers_.push(&buffer);
}

bool MacroExpander::spend(size_t tokens, Loc loc) {
  spent_ += tokens;
  const bool is_one_too_large = spent_ - spent_before_use_ > kMaxTokensInOneUse;
  if ((is_one_too_large || spent_ > kMaxExpandedTokens) && !is_halted_) {
    context_.diagnostics.report(loc, kExpansionTooLarge,
                                is_one_too_large ? kMaxTokensInOneUse : kMaxExpandedTokens);
    halt();
  }
  return !is_halted_;
}

// Calls ----------------------------------------------------------------------

Token MacroExpander::expand_fully(Token token) {
  while (token.kind == TOKEN_WORD && !token.has(Token::kPainted)) {
    Macro* macro = find(token.name);
    if (!macro || !expand(*macro, token)) break;
    const u8 spacing = token.flags & Token::kSpacing;
    token = next_unexpanded();
    token.flags |= spacing;
  }
  return token;
}

/// False if `name` turns out to be an ordinary word.
bool MacroExpander::expand(Macro& macro, const Token& name) {
  if (macro.builtin == Macro::Builtin::HasInclude) return false;
  if (frames_.empty() && !Sources::is_in_macro(name.loc)) spent_before_use_ = spent_;
  if (macro.is_function) {
    const Token following = next_unexpanded();
    if (following.kind != TOKEN_LEFT_PAREN) {
      if (following.kind != TOKEN_END) push_token(following);
      return false;
    }
  }

  Call call{macro, name.loc, arguments_.size(), take_buffer(), take_buffer()};
  const bool is_complete = !macro.is_function || (collect_arguments(call) && check_argument_count(call));
  if (is_complete && spend(kExpansionCost + macro.body.size(), name.loc)) {
    if (macro.builtin != Macro::Builtin::None) {
      expand_builtin(call);
    } else if (!macro.body.empty()) {
      call.loc_shift = add_expansion(macro, name.loc);
      Frame frame{macro.body.data(), macro.body.data() + macro.body.size(), &macro, nullptr, call.loc_shift};
      if (!macro.is_verbatim) {
        Vec<Token>& result = take_buffer();
        substitute(call, macro.body, result);
        frame = {result.begin(), result.end(), &macro, &result};
      }
      macro.is_expanding = true;
      frames_.push(frame);
    }
  }
  arguments_.truncate(call.first_argument);
  recycle(call.expanded);
  recycle(call.written);
  return true;
}

/// What to add to the location of a token in the body to place it in this expansion.
u32 MacroExpander::add_expansion(const Macro& macro, Loc use) {
  const Loc body = macro.body.front().loc;
  const Loc start = sources_.add_expansion(macro.name, body, macro.body.back().loc.offset - body.offset, use);
  return start ? start.offset - body.offset : 0;
}

void MacroExpander::expand_builtin(const Call& call) {
  Text text(context_.arena);
  TokenKind kind = TOKEN_NUMBER;
  if (call.macro.builtin == Macro::Builtin::Counter) {
    text << counter_++;
  } else if (call.macro.builtin == Macro::Builtin::Line) {
    text << sources_.position(call.loc).line;
  } else if (call.macro.builtin == Macro::Builtin::File) {
    kind = TOKEN_STRING;
    append_escaped(text << '"', sources_.position(call.loc).path);
    text << '"';
  } else {
    const List<Token> operand = expanded_argument(call, 0);
    if (operand.size() != 1 || operand[0].kind != TOKEN_STRING) {
      context_.diagnostics.report(call.loc, kPragmaNeedsString);
      return;
    }
    kind = TOKEN_PRAGMA;
    append_unescaped(text, operand[0]);
  }
  push_token(make_token(kind, text.view(), call.loc));
}

bool MacroExpander::collect_arguments(Call& call) {
  u32 begin = 0;
  for (u32 depth = 0;;) {
    const Token token = next_unexpanded();
    if (!spend(1, call.loc)) return false;
    if (token.kind == TOKEN_END) {
      context_.diagnostics.report(call.loc, kUnclosedCall, call.macro.name);
      halt();
      return false;
    }
    const bool is_in_rest =
        call.macro.is_variadic && arguments_.size() - call.first_argument + 1 >= call.macro.parameter_count;
    if (depth == 0 && (token.kind == TOKEN_RIGHT_PAREN || (token.kind == TOKEN_COMMA && !is_in_rest))) {
      arguments_.push({.written = {begin, call.written.size()}});
      if (token.kind == TOKEN_RIGHT_PAREN) return true;
      begin = call.written.size();
      continue;
    }
    if (token.kind == TOKEN_LEFT_PAREN) ++depth;
    if (token.kind == TOKEN_RIGHT_PAREN) --depth;
    call.written.push(token);
  }
}

bool MacroExpander::check_argument_count(Call& call) {
  const Macro& macro = call.macro;
  const u32 given = arguments_.size() - call.first_argument;
  if (given == macro.parameter_count || (macro.parameter_count == 0 && given == 1 && call.written.empty()))
    return true;
  if (macro.is_variadic && given + 1 == macro.parameter_count) {
    arguments_.push({});
    return true;
  }
  const u32 wanted = macro.parameter_count - (macro.is_variadic ? 1 : 0);
  const string_view count = format(context_.arena, "{} argument{}", wanted, wanted == 1 ? "" : "s");
  Diagnostic& error = context_.diagnostics.report(call.loc, kArgumentCount, macro.name,
                                                  macro.is_variadic ? "at least " : "", count, given);
  if (macro.loc) error.note(macro.loc, "'{}' is defined here", macro.name);
  halt();  // What follows would make no sense without the expansion.
  return false;
}

List<Token> MacroExpander::written_argument(const Call& call, u32 index) const {
  const Range range = arguments_[call.first_argument + index].written;
  return call.written.list().subspan(range.begin, range.end - range.begin);
}

List<Token> MacroExpander::expanded_argument(const Call& call, u32 index) {
  if (!arguments_[call.first_argument + index].is_expanded) {
    if (++argument_depth_ > kMaxArgumentDepth && !is_halted_) {
      context_.diagnostics.report(call.loc, kArgumentsTooDeep, kMaxArgumentDepth);
      halt();
    }
    const u32 begin = call.expanded.size();
    begin_isolation(written_argument(call, index), call.loc);
    for (Token token = next(); token.kind != TOKEN_END; token = next()) call.expanded.push(token);
    end_isolation();
    --argument_depth_;
    Argument& argument = arguments_[call.first_argument + index];
    argument.expanded = {begin, call.expanded.size()};
    argument.is_expanded = true;
  }
  const Range range = arguments_[call.first_argument + index].expanded;
  return call.expanded.list().subspan(range.begin, range.end - range.begin);
}

// Substitution ---------------------------------------------------------------

void MacroExpander::substitute(const Call& call, List<Token> body, Vec<Token>& out) {
  const Macro& macro = call.macro;
  bool has_left_operand = false;  // False after an empty argument, which `##` passes over.
  while (!body.empty() && !is_halted_) {
    const bool follows_paste = body[0].kind == TOKEN_PASTE;
    const Loc loc{body[0].loc.offset + call.loc_shift};
    body = body.subspan(follows_paste ? 1 : 0);
    const List<Token> operand = body.first(operand_size(macro, body));
    body = body.subspan(operand.size());

    const u32 start = out.size();
    append_operand(call, operand, follows_paste || (!body.empty() && body[0].kind == TOKEN_PASTE), out);
    const bool is_empty = out.size() == start;
    if (!is_empty)
      out[start].flags = (out[start].flags & Token::kPainted) | (operand[0].flags & Token::kSpacing);

    if (follows_paste && has_left_operand) {
      const bool is_rest = macro.is_variadic && operand[0].kind == TOKEN_PARAMETER &&
                           operand[0].length + 1U == macro.parameter_count;
      if (is_rest && out[start - 1].kind == TOKEN_COMMA) {
        if (is_empty) out.pop();
        has_left_operand = !is_empty;
      } else if (!is_empty) {
        paste(out, start, loc);
      }
    } else {
      has_left_operand = !is_empty;
    }
  }
}

void MacroExpander::append_operand(const Call& call, List<Token> operand, bool is_pasted, Vec<Token>& out) {
  Token token = operand[0];
  token.loc.offset += call.loc_shift;
  if (token.kind == TOKEN_PARAMETER) {
    const List<Token> tokens =
        is_pasted ? written_argument(call, token.length) : expanded_argument(call, token.length);
    if (spend(tokens.size(), call.loc)) out.append(tokens);
  } else if (token.kind == TOKEN_VA_OPT) {
    if (expanded_argument(call, call.macro.parameter_count - 1).empty()) return;
    substitute(call, operand.subspan(2, token.length), out);
  } else if (token.kind == TOKEN_HASH && call.macro.is_function) {
    const u32 start = out.size();
    append_operand(call, operand.subspan(1), true, out);
    const Token string = stringize(out.list().subspan(start), token.loc);
    out.truncate(start);
    out.push(string);
  } else {
    out.push(token);
  }
}

void MacroExpander::paste(Vec<Token>& tokens, u32 right, Loc loc) {
  Token& left = tokens[right - 1];
  Text text(context_.arena);
  text << left.spelling() << tokens[right].spelling() << '\0';
  if (!spend(text.size() / 4, loc)) return;

  Lexer lexer(context_, text.view().substr(0, text.size() - 1), loc);
  Token joined = lexer.next();
  if (joined.kind == TOKEN_TOO_LONG) {
    report_long_token(context_, loc);
    halt();
  } else if (!lexer.is_at_end() || joined.kind == TOKEN_END || joined.kind == TOKEN_OPEN_COMMENT) {
    // FXC let `a##.b` through, and the two tokens mean what their author wanted.
    context_.diagnostics.report(loc, kInvalidPaste, left.spelling(), tokens[right].spelling());
  } else {
    joined.loc = loc;
    joined.flags = left.flags & Token::kSpacing;
    left = joined;
    for (u32 i = right; i + 1 < tokens.size(); ++i) tokens[i] = tokens[i + 1];
    tokens.pop();
  }
}

Token MacroExpander::stringize(List<Token> tokens, Loc loc) {
  Text text(context_.arena);
  text << '"';
  for (const Token& token : tokens) {
    if (text.size() > Token::kMaxLength) break;
    if (&token != tokens.data() && token.has(Token::kSpacing)) text << ' ';
    if (token.kind == TOKEN_STRING || token.kind == TOKEN_CHARACTER) {
      append_escaped(text, token.spelling());
    } else {
      text << token.spelling();
    }
  }
  text << '"';
  return make_token(TOKEN_STRING, text.view(), loc);
}

Token MacroExpander::make_token(TokenKind kind, string_view text, Loc loc) {
  if (spend(text.size() / 4, loc) && text.size() > Token::kMaxLength) {
    report_long_token(context_, loc);
    halt();
  }
  return {kind, 0, static_cast<u16>(text.size()), loc, text.data()};
}

}  // namespace refract::frontend
