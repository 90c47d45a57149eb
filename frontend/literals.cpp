#include "frontend/literals.h"

#include <bit>
#include <cstdlib>

#include "frontend/lexer.h"

namespace refract::frontend {

namespace {

constexpr Error<1> kInvalidNumber{"invalid-number", "'{}' is not a valid number"};
constexpr Error<1> kIntegerTooLarge{"integer-too-large", "'{}' does not fit in 64 bits"};
constexpr Error<1> kInvalidCharacter{"invalid-character-literal", "{} must hold one to four characters"};

constexpr u32 kNotADigit = 16;

u32 digit_value(char c) {
  if (is_digit(c)) return static_cast<u32>(c - '0');
  c = to_lower(c);
  return c >= 'a' && c <= 'f' ? static_cast<u32>(c - 'a' + 10) : kNotADigit;
}

/// Removes `letter`, in either case, from the front of `text` if it is there.
bool take(string_view& text, char letter) {
  const bool is_there = !text.empty() && to_lower(text[0]) == letter;
  if (is_there) text.remove_prefix(1);
  return is_there;
}

string_view take_digits(string_view& text, u32 base, size_t most = SIZE_MAX) {
  size_t count = 0;
  while (count < min(text.size(), most) && digit_value(text[count]) < base) ++count;
  const string_view digits = text.substr(0, count);
  text.remove_prefix(count);
  return digits;
}

/// False on overflow.
bool accumulate(string_view digits, u32 base, u64& value) {
  for (const char digit : digits) {
    if (__builtin_mul_overflow(value, base, &value) ||
        __builtin_add_overflow(value, digit_value(digit), &value)) {
      return false;
    }
  }
  return true;
}

bool has_base_prefix(string_view text, char letter) {
  return text.size() > 2 && text[0] == '0' && to_lower(text[1]) == letter;
}

u64 character_value(Context& context, const Token& token) {
  Text characters(context.arena);
  append_unescaped(characters, token);
  if (characters.empty() || characters.size() > 4) {
    context.diagnostics.report(token.loc, kInvalidCharacter, token.spelling());
  }
  u32 value = 0;
  for (const char c : characters.view()) value = value << 8 | static_cast<u8>(c);
  return value;
}

struct FloatParts {
  bool is_hex = false;
  string_view whole;
  string_view fraction;
  i64 exponent = 0;  // Applies to the digits with no point between them.
};

double value_of(Arena& arena, const FloatParts& parts, bool is_single) {
  // Two exact doubles give a correctly rounded quotient (Clinger, 1990), and most literals are that short.
  constexpr size_t kExactDigits = 15;
  constexpr i64 kExactPowers = 22;
  if (!parts.is_hex && parts.whole.size() + parts.fraction.size() <= kExactDigits && parts.exponent <= 0 &&
      parts.exponent >= -kExactPowers) {
    u64 digits = 0;
    accumulate(parts.whole, 10, digits);
    accumulate(parts.fraction, 10, digits);
    double scale = 1;
    for (i64 i = parts.exponent; i < 0; ++i) scale *= 10;
    const double value = static_cast<double>(digits) / scale;
    const bool is_between_floats = (std::bit_cast<u64>(value) & 0x1FFFFFFF) == 0x10000000;
    if (!is_single || !is_between_floats) return value;
  }

  // With no decimal point in the text, the host's locale cannot matter.
  Text text(arena);
  text << (parts.is_hex ? "0x" : "") << parts.whole << parts.fraction << (parts.is_hex ? 'p' : 'e');
  text << parts.exponent << '\0';
  return is_single ? std::strtof(text.view().data(), nullptr) : std::strtod(text.view().data(), nullptr);
}

/// Reads what follows the `e` or `p`. False if no digits do.
bool take_exponent(string_view& text, i64& exponent) {
  constexpr u64 kBeyondAnyDouble = 1'000'000;
  const bool is_negative = take(text, '-');
  if (!is_negative) take(text, '+');
  const string_view digits = take_digits(text, 10);
  u64 magnitude = 0;
  if (!accumulate(digits, 10, magnitude) || magnitude > kBeyondAnyDouble) magnitude = kBeyondAnyDouble;
  exponent += is_negative ? -static_cast<i64>(magnitude) : static_cast<i64>(magnitude);
  return !digits.empty();
}

char take_escape(string_view& text) {
  const bool is_hex = text[0] == 'x';
  if (is_hex || digit_value(text[0]) < 8) {
    text.remove_prefix(is_hex ? 1 : 0);
    const u32 base = is_hex ? 16 : 8;
    u64 value = 0;
    accumulate(take_digits(text, base, is_hex ? 2 : 3), base, value);
    return static_cast<char>(value);
  }
  const char letter = text[0];
  text.remove_prefix(1);
  const size_t index = string_view("abfnrtv").find(letter);
  return index == string_view::npos ? letter : "\a\b\f\n\r\t\v"[index];
}

}  // namespace

bool is_float_literal(string_view spelling) {
  const char exponent = has_base_prefix(spelling, 'x') ? 'p' : 'e';
  for (const char c : spelling) {
    if (c == '.' || to_lower(c) == exponent) return true;
  }
  // `1f` and `1h` are not C, but shaders written for FXC have them.
  return exponent == 'e' && (to_lower(spelling.back()) == 'f' || to_lower(spelling.back()) == 'h');
}

ast::IntegerExpr integer_literal(Context& context, const Token& token) {
  ast::IntegerExpr literal{{{ast::ExprKind::Integer, token.loc}}};
  if (token.kind == TOKEN_CHARACTER) {
    literal.value = character_value(context, token);
    return literal;
  }

  string_view text = token.spelling();
  u32 base = text.size() > 1 && text[0] == '0' && is_digit(text[1]) ? 8 : 10;
  if (has_base_prefix(text, 'x') || has_base_prefix(text, 'b')) {
    base = to_lower(text[1]) == 'x' ? 16 : 2;
    text.remove_prefix(2);
  }
  literal.is_decimal = base == 10;
  const string_view digits = take_digits(text, base);
  literal.has_unsigned_suffix = take(text, 'u');
  while (literal.long_suffixes < 2 && take(text, 'l')) ++literal.long_suffixes;
  if (!literal.has_unsigned_suffix) literal.has_unsigned_suffix = take(text, 'u');

  if (digits.empty() || !text.empty()) {
    context.diagnostics.report(token.loc, kInvalidNumber, token.spelling());
  } else if (!accumulate(digits, base, literal.value)) {
    context.diagnostics.report(token.loc, kIntegerTooLarge, token.spelling());
  }
  return literal;
}

ast::FloatExpr float_literal(Context& context, const Token& token) {
  using Suffix = ast::FloatExpr::Suffix;
  ast::FloatExpr literal{{{ast::ExprKind::Float, token.loc}}};
  string_view text = token.spelling();

  FloatParts parts{.is_hex = has_base_prefix(text, 'x')};
  const u32 base = parts.is_hex ? 16 : 10;
  text.remove_prefix(parts.is_hex ? 2 : 0);
  parts.whole = take_digits(text, base);
  if (take(text, '.')) parts.fraction = take_digits(text, base);
  parts.exponent = -static_cast<i64>(parts.fraction.size()) * (parts.is_hex ? 4 : 1);

  const bool is_infinity = text.starts_with("#INF");
  text.remove_prefix(is_infinity ? 4 : 0);
  const bool is_well_formed = !take(text, parts.is_hex ? 'p' : 'e') || take_exponent(text, parts.exponent);
  if (take(text, 'f')) {
    literal.suffix = Suffix::Float;
  } else if (take(text, 'h')) {
    literal.suffix = Suffix::Half;
  } else if (take(text, 'l')) {
    literal.suffix = Suffix::Double;
  }

  if (!is_well_formed || !text.empty()) {
    context.diagnostics.report(token.loc, kInvalidNumber, token.spelling());
  } else {
    literal.value =
        is_infinity ? __builtin_inf() : value_of(context.arena, parts, literal.suffix == Suffix::Float);
  }
  return literal;
}

void append_unescaped(Text& out, const Token& token) {
  for (string_view text = token.spelling().substr(1, token.length - 2); !text.empty();) {
    if (const size_t splice = splice_length(text.data())) {
      text.remove_prefix(splice);
      continue;
    }
    const char c = text[0];
    text.remove_prefix(1);
    out << (c == '\\' && !text.empty() ? take_escape(text) : c);
  }
}

void append_escaped(Text& out, string_view text) {
  for (const char c : text) {
    if (c == '"' || c == '\\' || c == '\n') out << '\\';
    out << (c == '\n' ? 'n' : c);
  }
}

}  // namespace refract::frontend
