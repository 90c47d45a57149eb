#pragma once

#include "support/name.h"

namespace refract {

/// One argument of a fmt format string. It keeps fmt's headers out of ours.
struct FormatArg {
  enum class Kind : u8 { String, Char, Signed, Unsigned, Float, Double };

  FormatArg(string_view value) : kind(Kind::String), string(value) {}
  FormatArg(const char* value) : FormatArg(string_view(value)) {}
  FormatArg(Name value) : FormatArg(value.text()) {}
  FormatArg(char value) : kind(Kind::Char), integer(static_cast<u8>(value)) {}
  FormatArg(float value) : kind(Kind::Float), real(value) {}
  FormatArg(double value) : kind(Kind::Double), real(value) {}
  template <typename Integer>
    requires std::is_integral_v<Integer>
  FormatArg(Integer value)
      : kind(std::is_signed_v<Integer> ? Kind::Signed : Kind::Unsigned), integer(static_cast<u64>(value)) {}

  Kind kind;
  union {
    string_view string;
    u64 integer;
    double real;
  };
};

/// Text under construction, in an arena.
class Text {
 public:
  explicit Text(Arena& arena) : arena_(&arena) {}
  Text(const Text&) = delete;
  Text& operator=(const Text&) = delete;
  Text(Text&&) = default;
  Text& operator=(Text&&) = default;
  ~Text() = default;

  Text& operator<<(char c) {
    if (size_ == capacity_) reserve(1);
    data_[size_++] = c;
    return *this;
  }
  Text& operator<<(string_view text);
  Text& operator<<(const char* text) { return *this << string_view(text); }
  Text& operator<<(Name name) { return *this << name.text(); }
  template <typename Integer>
    requires std::is_integral_v<Integer>
  Text& operator<<(Integer value) {
    return append_integer(value);
  }

  /// Appends with fmt's syntax.
  template <typename... Args>
  Text& format(string_view pattern, const Args&... args) {
    return format_list(pattern, {FormatArg(args)...});
  }
  Text& format_list(string_view pattern, List<FormatArg> args);

  string_view view() const { return {data_, size_}; }
  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  void truncate(size_t size) { size_ = min(size_, size); }

  /// Makes room for `extra` more characters.
  void reserve(size_t extra);

 private:
  Text& append_integer(const FormatArg& value);

  Arena* arena_;
  char* data_ = nullptr;
  size_t size_ = 0;
  size_t capacity_ = 0;
};

template <typename... Args>
string_view format(Arena& arena, string_view pattern, const Args&... args) {
  return Text(arena).format(pattern, args...).view();
}

constexpr char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
constexpr char to_upper(char c) { return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c; }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
/// An ASCII letter, digit or underscore.
constexpr bool is_word_character(char c) { return to_lower(c) != to_upper(c) || is_digit(c) || c == '_'; }
bool equal_ignoring_case(string_view a, string_view b);
/// Takes the first word off `text`, with all before it. Empty if there is none.
string_view take_word(string_view& text);
/// Takes the first line off `text`, and gives it without its end.
string_view take_line(string_view& text);

/// Finds the candidate that a misspelt word most likely meant.
class Suggestion {
 public:
  explicit Suggestion(string_view written);

  void consider(string_view candidate);

  /// Empty when nothing was close.
  string_view best() const { return best_; }

 private:
  string_view written_;
  string_view best_;
  size_t distance_to_beat_;
};

}  // namespace refract
