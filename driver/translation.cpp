#include "driver/translation.h"

#include "backends/common/minify.h"
#include "backends/wgsl/reflect.h"
#include "backends/wgsl/wgsl.h"
#include "ir/options.h"

namespace refract {

namespace {

List<Code> translate_to_wgsl(Target /*target*/, Lowering lower) {
  ir::Module* module = lower();
  if (!module || !ir::run_passes(*module, wgsl::passes())) return {};
  Text text(module->arena);
  const List<wgsl::PrintedEntry> entries = wgsl::print(*module, text);
  return module->arena.copy<Code>(
      {{.text = text.view(), .reflector = wgsl::make_reflector(*module, entries)}});
}

using Backend = List<Code> (*)(Target, Lowering);

Backend backend_for(Target target) {
  if (target == Target::Wgsl) return translate_to_wgsl;
  return nullptr;
}

}  // namespace

bool is_built_in(Target target) { return backend_for(target) != nullptr; }

Translation translate(Target target, Lowering lower) {
  const List<Code> plain = backend_for(target)(target, lower);
  if (plain.empty() || !plain[0].reflector->module.options.minifies) return {target, plain};
  Arena& arena = plain[0].reflector->module.arena;
  const std::span<Code> all = arena.copy(plain);
  for (Code& code : all) {
    const backend::Minified minified = backend::minify(arena, code.text, target == Target::Wgsl);
    code.text = minified.text;
    code.short_names = minified.names;
  }
  return {target, all};
}

}  // namespace refract
