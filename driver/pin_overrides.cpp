#include "driver/pin_overrides.h"

#include <cstdlib>

#include "driver/files.h"
#include "support/parse_integer.h"

namespace refract {

namespace {

constexpr Warning<1> kUnknownOverride{"unknown-override",
                                      "the entry points use no specialization constant '{}'"};
constexpr Error<2> kBadOverrideValue{"bad-override-value", "'{}' cannot be '{}'"};

/// In C's syntax: a sign, then decimal, octal or hexadecimal digits.
bool parse_c_integer(string_view text, i64& value) {
  const bool is_negative = text.starts_with('-');
  if (is_negative || text.starts_with('+')) text.remove_prefix(1);
  const bool is_hexadecimal = text.starts_with("0x") || text.starts_with("0X");
  if (is_hexadecimal) text.remove_prefix(2);
  u64 magnitude = 0;
  if (!parse_integer(text, magnitude, is_hexadecimal ? 16 : text.starts_with('0') ? 8 : 10)) return false;
  value = static_cast<i64>(is_negative ? 0 - magnitude : magnitude);
  return true;
}

/// Null if `text` is not a value of that type.
ir::Constant* parse_constant(ir::Module& module, const ir::Type* type, string_view text) {
  if (text == "true" || text == "false") text = text == "true" ? "1" : "0";
  if (!ir::is_float(type->scalar)) {
    i64 value = 0;
    ir::Constant* constant = parse_c_integer(text, value) ? module.integer(type, value) : nullptr;
    return constant && constant->integer() == value ? constant : nullptr;
  }
  const char* start = terminated(module.arena, text).data();
  char* end = nullptr;
  ir::Constant* constant = module.real(type, std::strtod(start, &end));
  return end != start && *end == '\0' ? constant : nullptr;
}

}  // namespace

void pin_overrides(ir::Module& module, List<Assignment> pinned) {
  for (const Assignment& pin : pinned) {
    const u32 global_count = module.globals.size();
    module.globals.remove_if([&](ir::Global* global) {
      if (global->space != ir::Space::Override || global->name != pin.name) return false;
      if (const ir::Constant* value = parse_constant(module, global->type, pin.value)) {
        global->replace_uses_with(module.named(value, global->name, global->loc));
      } else {
        module.context.diagnostics.report(global->loc, kBadOverrideValue, pin.name, pin.value);
      }
      return true;
    });
    if (module.globals.size() == global_count)
      module.context.diagnostics.report({}, kUnknownOverride, pin.name);
  }
}

}  // namespace refract
