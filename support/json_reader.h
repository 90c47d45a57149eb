#pragma once

#include "support/context.h"

namespace refract {

struct JsonValue {
  enum class Kind : u8 { Literal, String, Array, Object };

  Kind kind = Kind::Literal;
  Loc loc;
  /// Of a string, without escapes. A number stays as written, so that its reader loses no digits.
  string_view text;
  string_view key;  // Of an object's member.
  std::span<const JsonValue> items;

  /// An object's member, or null.
  const JsonValue* find(string_view wanted) const;
};

/// `start` is the location of the text's first byte. Null if it reported an error.
const JsonValue* read_json(Context& context, string_view text, Loc start);

}  // namespace refract
