#pragma once

#include "support/text.h"

namespace refract {

/// Writes one JSON value, indented by two spaces:
///
///   json.begin_object().field("version", 1).key("size").begin_array(Json::kOneLine);
///   json.value(8).value(8).end().end();
class Json {
 public:
  /// Whatever is inside a one-line object or array is on that line too.
  enum Layout : u8 { kLines, kOneLine };

  /// JavaScript needs one key spelt differently.
  enum Dialect : u8 { kJson, kJavaScript };

  explicit Json(Text& out, Dialect dialect = kJson) : out_(out), dialect_(dialect) {}

  Json& begin_object(Layout layout = kLines) { return begin('{', layout); }
  Json& begin_array(Layout layout = kLines) { return begin('[', layout); }
  /// Closes the innermost object or array. Closing the outermost ends the line.
  Json& end();

  Json& key(string_view name);

  /// A string, name or number. Infinity and NaN, which JSON lacks, are `null`.
  Json& value(const FormatArg& item);
  template <typename Bool>
    requires std::is_same_v<Bool, bool>
  Json& value(Bool item) {
    return literal(item ? "true" : "false");
  }
  Json& null() { return literal("null"); }

  template <typename T>
  Json& field(string_view name, const T& item) {
    return key(name).value(item);
  }

 private:
  static constexpr u32 kMaxDepth = 512;

  Json& begin(char bracket, Layout layout);
  Json& literal(string_view text);
  void start_item();
  void start_line();

  Text& out_;
  Dialect dialect_;
  bool is_object_[kMaxDepth] = {};
  u32 depth_ = 0;
  u32 one_line_depth_ = UINT32_MAX;
  bool is_first_item_ = true;
  bool is_after_key_ = false;
};

/// `text` as a JSON string, which is also a JavaScript one. Bytes that are not UTF-8 become U+FFFD.
void append_json_string(Text& out, string_view text);

/// The length of the well-formed UTF-8 character that `text` starts with, or zero.
size_t utf8_length(string_view text);

}  // namespace refract
