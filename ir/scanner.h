#pragma once

#include "support/context.h"

namespace refract::ir {

/// Cuts the text form into words, strings and punctuation. After the first error it is at the
/// end of its text for good, so its callers unwind without checking.
class Scanner {
 public:
  Scanner(Context& context, string_view text, Loc start) : context_(context), text_(text), start_(start) {}

  bool has_failed() const { return has_failed_; }
  void fail(string_view expected);
  Loc loc();

  /// The next character of this line; a newline at its end, and zero at the text's.
  char peek();
  /// Moves to the next line that holds anything. False at the end of the text.
  bool skip_blank_lines();
  void expect_line_end();

  bool accept(char c);
  void expect(char c);
  bool accept_word(string_view word);
  /// Letters, digits and underscores, or anything in quotes.
  string_view word();
  /// What `word` would give, if that is not in quotes.
  string_view peek_word();
  /// The position of the next word in `words`.
  u32 choice(List<string_view> words, string_view expected);
  u32 count();
  /// A number as written, with its sign and suffix.
  string_view numeral();

 private:
  string_view quoted();

  Context& context_;
  string_view text_;
  Loc start_;
  size_t next_ = 0;
  bool has_failed_ = false;
};

}  // namespace refract::ir
