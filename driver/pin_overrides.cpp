#include "driver/pin_overrides.h"

#include <cstdlib>

#include "driver/files.h"
#include "ir/number.h"

namespace refract {

namespace {

constexpr Warning<1> kUnknownOverride{"unknown-override",
                                      "the entry points use no specialization constant '{}'"};
constexpr Error<2> kBadOverrideValue{"bad-override-value", "'{}' cannot be '{}'"};

/// Null if `text` is not a value of that type.
ir::Constant* parse_constant(ir::Module& module, const ir::Type* type, string_view text) {
  if (text == "true" || text == "false") text = text == "true" ? "1" : "0";
  if (u64 bits = 0; !ir::is_float(type->scalar))
    return ir::parse_scalar(module.arena, type->scalar, text, bits) ? module.from_bits(type, bits) : nullptr;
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
