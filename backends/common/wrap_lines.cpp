#include "backends/common/wrap_lines.h"

#include <array>

namespace refract::backend {
namespace {

constexpr size_t kWidth = 110;
constexpr size_t kContinuation = 4;
/// Past this indentation, breaking a line makes it no easier to read.
constexpr size_t kMaxIndent = 70;
constexpr u32 kNoBreak = 6;

constexpr auto kIsMark = [] {
  std::array<bool, 256> is_mark{};
  for (const char mark : string_view(" ()[]<>")) is_mark[static_cast<u8>(mark)] = true;
  return is_mark;
}();

/// How tightly the space at `i` binds, loosest first. It follows a comma or an operator.
u32 binding_at(string_view text, size_t i) {
  if (text[i] != ' ' || i < 2) return kNoBreak;
  if (text[i - 1] == ';') return 0;
  if (text[i - 1] == ',') return 1;
  const string_view before = text.substr(0, i);
  if (before.ends_with(" ?") || before.ends_with(" :") || before.ends_with(" ||")) return 2;
  if (before.ends_with(" &&") || before.ends_with(" |") || before.ends_with(" ^")) return 3;
  if (before.ends_with(" +") || before.ends_with(" -")) return 4;
  return before.ends_with(" *") || before.ends_with(" /") ? 5 : kNoBreak;
}

/// The change in bracket depth at `i`. An operator has a space before it, and a template's bracket has none.
int depth_change(string_view text, size_t i) {
  const char c = text[i];
  const bool is_template =
      i > 0 && text[i - 1] != ' ' && text[i - 1] != '-' && (i < 2 || text[i - 2] != ' ' || text[i - 1] != c);
  if (c == '(' || c == '[' || (c == '<' && is_template)) return 1;
  return c == ')' || c == ']' || (c == '>' && is_template) ? -1 : 0;
}

class Wrapper {
 public:
  explicit Wrapper(Text& out) : out_(out), line_start_(out.size()) {}

  /// `indent` is for the lines that it starts.
  void put(string_view text, size_t indent) {
    if (fits(text) || indent > kMaxIndent) {
      out_ << text;
      return;
    }
    u32 loosest = kNoBreak;
    for_each_outer(text, [&](size_t i) { loosest = min(loosest, binding_at(text, i)); });
    if (loosest == kNoBreak) return put_inside_brackets(text, indent);
    size_t start = 0;
    for_each_outer(text, [&](size_t i) {
      if (binding_at(text, i) != loosest) return;
      put_piece(text.substr(start, i - start), indent, start == 0);
      start = i + 1;
    });
    put_piece(text.substr(start), indent, false);
  }

 private:
  /// Visits the spaces and brackets that no bracket encloses, the outermost brackets among them.
  template <typename Visit>
  static void for_each_outer(string_view text, const Visit& visit) {
    int depth = 0;
    for (size_t i = 0; i < text.size(); ++i) {
      if (!kIsMark[static_cast<u8>(text[i])]) continue;
      const int before = depth;
      depth += depth_change(text, i);
      if (before <= 0 || depth <= 0) visit(i);
    }
  }

  bool fits(string_view text, size_t extra = 0) const {
    return out_.size() - line_start_ + extra + text.size() <= kWidth;
  }

  void new_line(size_t indent) {
    out_ << '\n';
    line_start_ = out_.size();
    for (size_t i = 0; i < indent; ++i) out_ << ' ';
  }

  void put_piece(string_view piece, size_t indent, bool is_first) {
    if (!is_first && fits(piece, 1) && !follows_broken_piece_) {
      out_ << ' ';
    } else if (!is_first) {
      new_line(indent);
    }
    const size_t line_before = line_start_;
    put(piece, indent + kContinuation);
    follows_broken_piece_ = line_start_ != line_before;
  }

  /// Starts a line inside the longest pair of parentheses.
  void put_inside_brackets(string_view text, size_t indent) {
    size_t opening = 0;
    size_t start = 0;
    size_t length = 0;
    for_each_outer(text, [&](size_t i) {
      if (text[i] == '(') opening = i + 1;
      if (text[i] != ')' || i - opening <= length) return;
      start = opening;
      length = i - opening;
    });
    out_ << text.substr(0, start);
    if (start > 0) {
      if (!text.substr(0, start).ends_with(" for (")) new_line(indent);
      put(text.substr(start, length),
          has_outer_break(text.substr(start, length)) ? indent : indent + kContinuation);
    }
    out_ << text.substr(start > 0 ? start + length : 0);
  }

  static bool has_outer_break(string_view text) {
    bool has_break = false;
    for_each_outer(text, [&](size_t i) { has_break |= binding_at(text, i) != kNoBreak; });
    return has_break;
  }

  Text& out_;
  size_t line_start_;
  bool follows_broken_piece_ = false;
};

bool needs_wrapping(string_view line) {
  const auto has = [&](string_view part) { return line.find(part) != string_view::npos; };
  return line.size() > kWidth && (line[0] == ' ' || line.starts_with("const")) && !has("#") && !has("\"") &&
         !has("//") && !has("/*");
}

}  // namespace

void wrap_long_lines(Arena& arena, Text& code) {
  const string_view text = code.view();
  Text wrapped(arena);
  size_t copied = 0;
  for (size_t start = 0; start < text.size();) {
    const size_t end = min(text.find('\n', start), text.size());
    if (const string_view line = text.substr(start, end - start); needs_wrapping(line)) {
      if (copied == 0) wrapped.reserve(text.size() + text.size() / 8);
      wrapped << text.substr(copied, start - copied);
      Wrapper(wrapped).put(line, line.find_first_not_of(' ') + kContinuation);
      copied = end;
    }
    start = end + 1;
  }
  if (copied == 0) return;
  wrapped << text.substr(copied);
  code = static_cast<Text&&>(wrapped);
}

}  // namespace refract::backend
