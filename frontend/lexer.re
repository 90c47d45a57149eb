// The lexer. re2c turns each block of rules into a state machine; the longest match wins.
#include "frontend/lexer.h"

namespace refract::frontend {

/*!re2c
  re2c:api:style = free-form;
  re2c:define:YYCTYPE = u8;
  re2c:define:YYCURSOR = cursor;
  re2c:define:YYMARKER = marker;
  re2c:define:YYCTXMARKER = context_marker;
  re2c:yyfill:enable = 0;

  newline = "\r\n" | [\r\n];
  splice = "\\" [ \t]* newline;
  // With Ctrl-Z, the no-break space and the byte-order mark, which editors leave behind.
  space = [ \t\v\f\x1a] | "\xc2\xa0" | "\xef\xbb\xbf";
  in_line = [^\r\n\x00];
  line_comment = "//" (in_line | splice)*;

  digit = [0-9];
  hex_digit = [0-9a-fA-F];
  word_tail = [a-zA-Z0-9_]*;
  decimal = (digit+ ("." digit*)? | "." digit+) ([eE] [+-]? digit+)? | digit+ ".#INF";
  hex_float = '0x' hex_digit* ("." hex_digit*)? [pP] [+-]? digit+;
  number = (decimal | hex_float) word_tail;

  escape = "\\" in_line | splice;
  string = ["] (in_line \ ["\\] | escape)* ["];
  character = ['] (in_line \ ['\\] | escape)* ['];
*/

size_t splice_length(const char* text) {
  const char* cursor = text;
  const char* marker = nullptr;
  /*!re2c
    splice { return static_cast<size_t>(cursor - text); }
    *      { return 0; }
  */
}

bool Lexer::skip_block_comment() {
  const size_t close = string_view(cursor_, end_).find("*/");
  cursor_ = close == string_view::npos ? end_ : cursor_ + close + 2;
  return close != string_view::npos;
}

void Lexer::scan(Token& token, bool stops_at_newline) {
  u8 flags = cursor_ == begin_ ? Token::kStartsLine : 0;
  const char* cursor = cursor_;
  const char* first = nullptr;
  TokenKind kind = TOKEN_END;
  for (;;) {
    const char* marker = nullptr;
    const char* context_marker = nullptr;
    first = cursor;
    /*!re2c
      space+ | line_comment { flags |= Token::kFollowsSpace; continue; }
      splice { continue; }
      newline {
        if (stops_at_newline) { cursor = first; break; }
        flags |= Token::kStartsLine;
        continue;
      }
      "/*" {
        cursor_ = cursor;
        if (!skip_block_comment()) {
          token = {TOKEN_OPEN_COMMENT, flags, 2, loc_of(first), first};
          return;
        }
        cursor = cursor_;
        flags |= Token::kFollowsSpace;
        continue;
      }
      "\x00" {
        if (first == end_) { cursor = first; break; }
        flags |= Token::kFollowsSpace;
        continue;
      }

      [a-zA-Z_] word_tail { kind = TOKEN_WORD; break; }
      // In `1.xxx` the dot starts a swizzle.
      digit+ / "." [xr] word_tail { kind = TOKEN_NUMBER; break; }
      number    { kind = TOKEN_NUMBER; break; }
      string    { kind = TOKEN_STRING; break; }
      character { kind = TOKEN_CHARACTER; break; }

      "("   { kind = TOKEN_LEFT_PAREN; break; }
      ")"   { kind = TOKEN_RIGHT_PAREN; break; }
      "["   { kind = TOKEN_LEFT_BRACKET; break; }
      "]"   { kind = TOKEN_RIGHT_BRACKET; break; }
      "{"   { kind = TOKEN_LEFT_BRACE; break; }
      "}"   { kind = TOKEN_RIGHT_BRACE; break; }
      ";"   { kind = TOKEN_SEMICOLON; break; }
      ","   { kind = TOKEN_COMMA; break; }
      "."   { kind = TOKEN_DOT; break; }
      "?"   { kind = TOKEN_QUESTION; break; }
      ":"   { kind = TOKEN_COLON; break; }
      "::"  { kind = TOKEN_SCOPE; break; }
      "="   { kind = TOKEN_ASSIGN; break; }
      "+"   { kind = TOKEN_PLUS; break; }
      "-"   { kind = TOKEN_MINUS; break; }
      "*"   { kind = TOKEN_STAR; break; }
      "/"   { kind = TOKEN_SLASH; break; }
      "%"   { kind = TOKEN_PERCENT; break; }
      "<<"  { kind = TOKEN_SHIFT_LEFT; break; }
      ">>"  { kind = TOKEN_SHIFT_RIGHT; break; }
      "&"   { kind = TOKEN_AMPERSAND; break; }
      "|"   { kind = TOKEN_BAR; break; }
      "^"   { kind = TOKEN_CARET; break; }
      "<"   { kind = TOKEN_LESS; break; }
      "<="  { kind = TOKEN_LESS_EQUAL; break; }
      ">"   { kind = TOKEN_GREATER; break; }
      ">="  { kind = TOKEN_GREATER_EQUAL; break; }
      "=="  { kind = TOKEN_EQUAL; break; }
      "!="  { kind = TOKEN_NOT_EQUAL; break; }
      "&&"  { kind = TOKEN_AND; break; }
      "||"  { kind = TOKEN_OR; break; }
      "!"   { kind = TOKEN_NOT; break; }
      "~"   { kind = TOKEN_TILDE; break; }
      "++"  { kind = TOKEN_INCREMENT; break; }
      "--"  { kind = TOKEN_DECREMENT; break; }
      "->"  { kind = TOKEN_ARROW; break; }
      "..." { kind = TOKEN_ELLIPSIS; break; }
      "#"   { kind = TOKEN_HASH; break; }
      "##"  { kind = TOKEN_PASTE; break; }
      ([-+*/%&|^] | "<<" | ">>") "=" { kind = TOKEN_COMPOUND_ASSIGN; break; }

      // An unclosed quote takes its line, so that no byte is scanned twice.
      ["] (in_line \ ["\\] | escape)* | ['] (in_line \ ['\\] | escape)* { kind = TOKEN_STRAY; break; }
      [\xc0-\xff] [\x80-\xbf]{1,3} { kind = TOKEN_STRAY; break; }
      * { kind = TOKEN_STRAY; break; }
    */
  }
  cursor_ = cursor;
  const string_view text(first, cursor);
  token = {kind, flags, static_cast<u16>(text.size()), loc_of(first), first};
  if (text.size() > Token::kMaxLength) [[unlikely]] {
    token.kind = TOKEN_TOO_LONG;
  } else if (kind == TOKEN_WORD) {
    token.name = context_->names.intern(text);
  }
  if (*cursor_ == '\\') [[unlikely]] token = join_across_splices(token, text.data());
}

// A backslash may break a line in the middle of a token. That is rare, so rather than copy
// every file without its splices, this copies one token's worth and scans that.
Token Lexer::join_across_splices(Token head, const char* first) {
  constexpr size_t kLongestTail = 128;
  const size_t splice = splice_length(cursor_);
  const bool may_continue = splice != 0 && static_cast<u8>(cursor_[splice]) > ' ';
  if (!may_continue || head.kind == TOKEN_TOO_LONG) return head;

  const auto skip_splices = [](const char* position) {
    while (const size_t length = splice_length(position)) position += length;
    return position;
  };
  Text joined(context_->arena);
  joined << string_view(first, cursor_);
  for (const char* c = skip_splices(cursor_); static_cast<u8>(*c) > ' ' && *c != '\\'; c = skip_splices(c + 1)) {
    if (joined.size() == head.length + kLongestTail) break;
    joined << *c;
  }
  const size_t size = joined.size();
  joined << '\0';

  Token whole = Lexer(*context_, joined.view().substr(0, size), head.loc).next();
  if (whole.loc != head.loc || whole.length <= head.length) return head;
  for (size_t i = head.length; i < whole.length; ++i) cursor_ = skip_splices(cursor_) + 1;
  whole.flags = head.flags;
  return whole;
}

// Stops before a block comment that never ends, for `scan` to find.
void Lexer::skip_rest_of_line() {
  for (const char* cursor = cursor_;;) {
    const char* marker = nullptr;
    cursor_ = cursor;
    /*!re2c
      [\r\n\x00] { return; }
      "/*" {
        const char* opening = cursor_;
        cursor_ = cursor;
        if (!skip_block_comment()) { cursor_ = opening; return; }
        cursor = cursor_;
        continue;
      }
      (in_line \ [/"'\\])+ | line_comment | splice { continue; }
      ["] (in_line \ ["\\] | escape)* ["]? | ['] (in_line \ ['\\] | escape)* [']? { continue; }
      * { continue; }
    */
  }
}

Token Lexer::skip_to_directive() {
  for (;;) {
    skip_rest_of_line();
    const Token token = next();
    const bool is_directive = token.kind == TOKEN_HASH && token.has(Token::kStartsLine);
    if (is_directive || token.kind == TOKEN_END || token.kind == TOKEN_OPEN_COMMENT) return token;
  }
}

Loc Lexer::next_line_loc() const {
  const string_view rest(cursor_, end_);
  return loc_of(cursor_ + (rest.starts_with("\r\n") ? 2 : min(rest.size(), size_t{1})));
}

}  // namespace refract::frontend
