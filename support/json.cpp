#include "support/json.h"

namespace refract {

size_t utf8_length(string_view text) {
  if (text.empty()) return 0;
  const u8 lead = static_cast<u8>(text[0]);
  if (lead < 0x80) return 1;
  if (lead < 0xC2 || lead > 0xF4) return 0;
  const size_t length = 2 + size_t{lead >= 0xE0} + size_t{lead >= 0xF0};
  if (text.size() < length) return 0;

  u32 code = lead & (0x7FU >> length);
  for (const char c : text.substr(1, length - 1)) {
    if ((c & 0xC0) != 0x80) return 0;
    code = code << 6 | (static_cast<u8>(c) & 0x3FU);
  }
  constexpr u32 kSmallest[] = {0, 0, 0x80, 0x800, 0x10000};
  const bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
  return code < kSmallest[length] || code > 0x10FFFF || is_surrogate ? 0 : length;
}

void append_json_string(Text& out, string_view text) {
  out << '"';
  while (!text.empty()) {
    const char c = text[0];
    const size_t length = utf8_length(text);
    if (c == '"' || c == '\\') {
      out << '\\' << c;
    } else if (c == '\n') {
      out << "\\n";
    } else if (static_cast<u8>(c) < ' ') {
      out.format("\\u{:04x}", static_cast<u32>(c));
    } else {
      out << (length == 0 ? "\\ufffd" : text.substr(0, length));
    }
    text.remove_prefix(max(length, size_t{1}));
  }
  out << '"';
}

void Json::start_line() {
  out_ << '\n';
  for (u32 i = 0; i < depth_; ++i) out_ << "  ";
}

void Json::start_item() {
  if (!is_after_key_ && depth_ > 0) {
    if (!is_first_item_) out_ << ',';
    if (depth_ < one_line_depth_) {
      start_line();
    } else if (!is_first_item_) {
      out_ << ' ';
    }
  }
  is_after_key_ = is_first_item_ = false;
}

Json& Json::begin(char bracket, Layout layout) {
  assert(depth_ < kMaxDepth);
  start_item();
  out_ << bracket;
  is_object_[depth_++] = bracket == '{';
  if (layout == kOneLine) one_line_depth_ = min(one_line_depth_, depth_);
  is_first_item_ = true;
  return *this;
}

Json& Json::end() {
  assert(depth_ > 0 && !is_after_key_);
  const bool is_one_line = depth_ >= one_line_depth_;
  if (depth_ == one_line_depth_) one_line_depth_ = UINT32_MAX;
  --depth_;
  if (!is_one_line && !is_first_item_) start_line();
  out_ << (is_object_[depth_] ? '}' : ']');
  if (depth_ == 0) out_ << '\n';
  is_first_item_ = false;
  return *this;
}

Json& Json::key(string_view name) {
  // Without brackets, this key would set the object's prototype.
  dialect_ == kJavaScript&& name == "__proto__" ? literal(R"(["__proto__"])") : value(name);
  out_ << ": ";
  is_after_key_ = true;
  return *this;
}

Json& Json::literal(string_view text) {
  start_item();
  out_ << text;
  return *this;
}

Json& Json::value(const FormatArg& item) {
  const bool is_real = item.kind == FormatArg::Kind::Float || item.kind == FormatArg::Kind::Double;
  if (is_real && !__builtin_isfinite(item.real)) return null();
  start_item();
  if (item.kind == FormatArg::Kind::String) {
    append_json_string(out_, item.string);
  } else if (item.kind == FormatArg::Kind::Char) {
    const char letter = static_cast<char>(item.integer);
    append_json_string(out_, {&letter, 1});
  } else {
    out_.format_list("{}", {item});
  }
  return *this;
}

}  // namespace refract
