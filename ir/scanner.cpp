#include "ir/scanner.h"

#include <charconv>

#include "ir/text_form.h"

namespace refract::ir {
namespace {

constexpr Error<1> kIrSyntax{"ir-syntax", "expected {}"};

}  // namespace

void Scanner::fail(string_view expected) {
  if (!has_failed_) context_.diagnostics.report(loc(), kIrSyntax, expected);
  has_failed_ = true;
  next_ = text_.size();
}

Loc Scanner::loc() {
  peek();
  return start_ ? Loc{start_.offset + static_cast<u32>(next_)} : Loc{};
}

char Scanner::peek() {
  next_ = min(text_.find_first_not_of(" \t\r", next_), text_.size());
  if (text_.substr(next_).starts_with("//")) next_ = min(text_.find('\n', next_), text_.size());
  return next_ < text_.size() ? text_[next_] : '\0';
}

bool Scanner::skip_blank_lines() {
  while (accept('\n')) continue;
  return next_ < text_.size();
}

void Scanner::expect_line_end() {
  if (!accept('\n') && next_ < text_.size()) fail("the end of the line");
}

bool Scanner::accept(char c) {
  if (peek() != c) return false;
  ++next_;
  return true;
}

void Scanner::expect(char c) {
  if (!accept(c)) fail(format(context_.arena, "'{}'", c));
}

string_view Scanner::peek_word() {
  peek();
  size_t end = next_;
  while (end < text_.size() && is_word_character(text_[end])) ++end;
  return text_.substr(next_, end - next_);
}

bool Scanner::accept_word(string_view word) {
  if (peek_word() != word) return false;
  next_ += word.size();
  return true;
}

string_view Scanner::word() {
  if (accept('"')) return quoted();
  const string_view plain = peek_word();
  next_ += plain.size();
  if (plain.empty()) fail("a name");
  return plain;
}

string_view Scanner::quoted() {
  Text text(context_.arena);
  for (; next_ < text_.size() && text_[next_] != '"' && text_[next_] != '\n'; ++next_) {
    const bool is_escaped = text_[next_] == '\\' && next_ + 1 < text_.size();
    if (is_escaped) ++next_;
    text << (is_escaped && text_[next_] == 'n' ? '\n' : text_[next_]);
  }
  expect('"');
  return text.view();
}

u32 Scanner::choice(List<string_view> words, string_view expected) {
  for (u32 i = 0; i < words.count(); ++i) {
    if (accept_word(words[i])) return i;
  }
  fail(expected);
  return 0;
}

u32 Scanner::count() {
  const string_view digits = peek_word();
  u32 value = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (error == std::errc() && end == digits.data() + digits.size()) {
    next_ += digits.size();
  } else {
    fail("a count");
  }
  return value;
}

string_view Scanner::numeral() {
  peek();
  const size_t first = next_;
  while (next_ < text_.size() &&
         (is_word_character(text_[next_]) || contains(string_view(".+-"), text_[next_])))
    ++next_;
  return text_.substr(first, next_ - first);
}

}  // namespace refract::ir
