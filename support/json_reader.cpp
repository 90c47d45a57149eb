#include "support/json_reader.h"

#include <charconv>

namespace refract {
namespace {

constexpr Error<1> kJsonSyntax{"json-syntax", "expected {}"};

constexpr u32 kMaxDepth = 200;

class JsonReader {
 public:
  JsonReader(Context& context, string_view text, Loc start) : context_(context), text_(text), start_(start) {}

  const JsonValue* run() {
    const JsonValue value = read_value(0);
    if (skip_space()) fail("the end of the file");
    return has_failed_ ? nullptr : context_.arena.make<JsonValue>(value);
  }

 private:
  Loc loc() const { return {start_.offset + static_cast<u32>(next_)}; }

  void fail(string_view expected) {
    if (!has_failed_) context_.diagnostics.report(loc(), kJsonSyntax, expected);
    has_failed_ = true;
    next_ = text_.size();
  }

  /// False at the end of the text.
  bool skip_space() {
    next_ = min(text_.find_first_not_of(" \t\r\n", next_), text_.size());
    return next_ < text_.size();
  }

  bool accept(char c) {
    if (!skip_space() || text_[next_] != c) return false;
    ++next_;
    return true;
  }

  char read_escape() {
    const size_t simple =
        next_ < text_.size() ? string_view("\"\\/bfnrt").find(text_[next_++]) : string_view::npos;
    if (simple != string_view::npos) return "\"\\/\b\f\n\r\t"[simple];
    const string_view digits = text_.substr(next_, 4);
    u32 code = 0;
    const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), code, 16).ptr;
    next_ += digits.size();
    if (text_[next_ - digits.size() - 1] != 'u' || end - digits.data() != 4 || code > 0x7F)
      fail("the escape of an ASCII character");
    return static_cast<char>(code);
  }

  /// After the opening quote.
  string_view read_string() {
    Text text(context_.arena);
    while (next_ < text_.size() && text_[next_] != '"') {
      const char c = text_[next_++];
      text << (c == '\\' ? read_escape() : c);
    }
    if (!accept('"')) fail("'\"'");
    return text.view();
  }

  List<JsonValue> read_items(char closer, u32 depth) {
    Vec<JsonValue> items(context_.arena);
    if (depth > kMaxDepth) fail("less nesting");
    if (accept(closer)) return {};
    do {
      string_view key;
      if (closer == '}') {
        if (!accept('"')) fail("a name in quotes");
        key = read_string();
        if (!accept(':')) fail("':'");
      }
      items.push(read_value(depth)).key = key;
    } while (accept(','));
    if (!accept(closer)) fail(closer == '}' ? "',' or '}'" : "',' or ']'");
    return items.list();
  }

  JsonValue read_value(u32 depth) {
    using enum JsonValue::Kind;
    skip_space();
    const Loc start = loc();
    if (accept('"')) return {String, start, read_string()};
    if (accept('[')) return {.kind = Array, .loc = start, .items = read_items(']', depth + 1)};
    if (accept('{')) return {.kind = Object, .loc = start, .items = read_items('}', depth + 1)};
    const string_view literal = text_.substr(next_, text_.find_first_of(" \t\r\n,:]}", next_) - next_);
    const bool is_word = literal == "true" || literal == "false" || literal == "null";
    if (!is_word && (literal.empty() || literal.find_first_not_of("+-.0123456789eE") != string_view::npos)) {
      fail("a value");
    } else {
      next_ += literal.size();
    }
    return {Literal, start, literal};
  }

  Context& context_;
  string_view text_;
  Loc start_;
  size_t next_ = 0;
  bool has_failed_ = false;
};

}  // namespace

const JsonValue* JsonValue::find(string_view wanted) const {
  for (const JsonValue& item : items) {
    if (kind == Kind::Object && item.key == wanted) return &item;
  }
  return nullptr;
}

const JsonValue* read_json(Context& context, string_view text, Loc start) {
  return JsonReader(context, text, start).run();
}

}  // namespace refract
