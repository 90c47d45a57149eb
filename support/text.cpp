#include "support/text.h"

#include <cstdlib>

#include "support/short_text.h"

// Compiled here, and without locales, so that the program needs no library and starts at once.
#define FMT_HEADER_ONLY
#define FMT_THROW(error) std::abort()
#define FMT_USE_INT128 0
#define FMT_USE_FLOAT128 0
#define FMT_USE_LONG_DOUBLE 0
#define FMT_STATIC_THOUSANDS_SEPARATOR ','
#include <fmt/format.h>

namespace refract {

namespace {

constexpr size_t kMaxFormatArgs = 16;

fmt::basic_format_arg<fmt::format_context> to_fmt(const FormatArg& arg) {
  const auto erase = [](auto value) { return fmt::format_args(fmt::make_format_args(value)).get(0); };
  switch (arg.kind) {
    case FormatArg::Kind::String: return erase(fmt::string_view(arg.string.data(), arg.string.size()));
    case FormatArg::Kind::Char: return erase(static_cast<char>(arg.integer));
    case FormatArg::Kind::Signed: return erase(static_cast<i64>(arg.integer));
    case FormatArg::Kind::Unsigned: return erase(arg.integer);
    case FormatArg::Kind::Float: return erase(static_cast<float>(arg.real));
    case FormatArg::Kind::Double: return erase(arg.real);
  }
  return {};
}

}  // namespace

void Text::reserve(size_t extra) {
  if (extra <= capacity_ - size_) return;
  const size_t capacity = max(size_ + extra, max(capacity_ * 2, size_t{32}));
  data_ = static_cast<char*>(arena_->grow(data_, capacity_, capacity));
  capacity_ = capacity;
}

Text& Text::operator<<(string_view text) {
  if (text.size() > capacity_ - size_) reserve(text.size());
  copy_text(data_ + size_, text);
  size_ += text.size();
  return *this;
}

Text& Text::append_integer(const FormatArg& value) {
  const fmt::format_int digits = value.kind == FormatArg::Kind::Signed
                                     ? fmt::format_int(static_cast<i64>(value.integer))
                                     : fmt::format_int(value.integer);
  return *this << string_view(digits.data(), digits.size());
}

Text& Text::format_list(string_view pattern, List<FormatArg> args) {
  assert(args.size() <= kMaxFormatArgs);
  fmt::basic_format_arg<fmt::format_context> converted[kMaxFormatArgs];
  for (size_t i = 0; i < args.size(); ++i) converted[i] = to_fmt(args[i]);
  const fmt::format_args fmt_args(converted, static_cast<int>(args.size()));
  const fmt::string_view fmt_pattern(pattern.data(), pattern.size());

  // The first attempt measures what it cannot fit, so the second always fits.
  for (size_t needed = pattern.size() + 16;;) {
    reserve(needed);
    const size_t room = capacity_ - size_;
    needed = fmt::vformat_to_n(data_ + size_, room, fmt_pattern, fmt_args).size;
    if (needed <= room) {
      size_ += needed;
      return *this;
    }
  }
}

bool equal_ignoring_case(string_view a, string_view b) {
  if (a.size() != b.size()) return false;
  for (size_t i = 0; i < a.size(); ++i) {
    if (to_lower(a[i]) != to_lower(b[i])) return false;
  }
  return true;
}

string_view take_word(string_view& text) {
  size_t start = 0;
  while (start < text.size() && !is_word_character(text[start])) ++start;
  size_t end = start;
  while (end < text.size() && is_word_character(text[end])) ++end;
  const string_view word = text.substr(start, end - start);
  text.remove_prefix(end);
  return word;
}

string_view take_line(string_view& text) {
  const string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(min(line.size() + 1, text.size()));
  return line;
}

Suggestion::Suggestion(string_view written)
    : written_(written), distance_to_beat_((written.size() + 1) / 3 + 1) {}

void Suggestion::consider(string_view candidate) {
  constexpr size_t kLongest = 63;
  if (candidate.size() > kLongest || candidate == written_) return;
  if (written_.size() > candidate.size() + distance_to_beat_) return;

  // Edit distance that ignores case and counts swapping two neighbours as one edit.
  size_t rows[3][kLongest + 1] = {};
  for (size_t j = 0; j <= candidate.size(); ++j) rows[0][j] = j;
  for (size_t i = 1; i <= written_.size(); ++i) {
    size_t* row = rows[i % 3];
    const size_t* above = rows[(i + 2) % 3];
    const size_t* two_above = rows[(i + 1) % 3];
    row[0] = i;
    for (size_t j = 1; j <= candidate.size(); ++j) {
      const size_t replace = to_lower(written_[i - 1]) == to_lower(candidate[j - 1]) ? 0 : 1;
      row[j] = min(min(above[j], row[j - 1]) + 1, above[j - 1] + replace);
      if (i > 1 && j > 1 && written_[i - 1] == candidate[j - 2] && written_[i - 2] == candidate[j - 1]) {
        row[j] = min(row[j], two_above[j - 2] + 1);
      }
    }
  }
  const size_t distance = rows[written_.size() % 3][candidate.size()];
  if (distance < distance_to_beat_) {
    distance_to_beat_ = distance;
    best_ = candidate;
  }
}

}  // namespace refract
