#include "driver/translation.h"

#include "backends/wgsl/reflect.h"
#include "backends/wgsl/wgsl.h"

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

Translation translate(Target target, Lowering lower) { return {target, backend_for(target)(target, lower)}; }

}  // namespace refract
