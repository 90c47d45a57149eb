#pragma once

#include "frontend/token.h"
#include "support/context.h"

namespace refract::frontend {

/// Cuts text into preprocessing tokens (C11 6.4). It reports nothing: what is malformed
/// becomes a token of its own kind, since it is no error in a skipped `#if` block.
/// A copy of a lexer reads ahead without moving the original.
class Lexer {
 public:
  /// A zero byte must follow `text`.
  Lexer(Context& context, string_view text, Loc start)
      : context_(&context), begin_(text.data()), cursor_(begin_), end_(begin_ + text.size()), start_(start) {}

  /// Tokens on their way to the parser are written in place, as passing one by value repacks its fields.
  void read(Token& token) { scan(token, false); }

  Token next() { return scanned(false); }

  /// Gives `TOKEN_END` at the end of the line, and stays there.
  Token next_in_line() { return scanned(true); }

  /// Passes over text quickly, up to and including the next `#` that starts a line.
  /// Gives that token, or whatever ends the file.
  Token skip_to_directive();

  /// After `next_in_line` has reached the end, where the following line starts.
  Loc next_line_loc() const;

  bool is_at_end() const { return cursor_ == end_; }

 private:
  void scan(Token& token, bool stops_at_newline);
  Token scanned(bool stops_at_newline) {
    Token token;
    scan(token, stops_at_newline);
    return token;
  }
  Token join_across_splices(Token head, const char* first);
  bool skip_block_comment();
  void skip_rest_of_line();
  Loc loc_of(const char* position) const { return {start_.offset + static_cast<u32>(position - begin_)}; }

  Context* context_;
  const char* begin_;
  const char* cursor_;
  const char* end_;
  Loc start_;
};

/// The length of the backslash and line break that `text` starts with, or zero.
size_t splice_length(const char* text);

}  // namespace refract::frontend
