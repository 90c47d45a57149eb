#include "driver/translation.h"

#include "backends/common/minify.h"
#include "backends/glsl/glsl.h"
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

glsl::Version glsl_version(Target target, ir::Stage stage) {
  if (target == Target::Glsl)
    return stage == ir::Stage::Compute ? glsl::Version::Es310 : glsl::Version::Es300;
  return static_cast<glsl::Version>(static_cast<u8>(target) - static_cast<u8>(Target::GlslEs300));
}

List<Code> translate_to_glsl(Target target, Lowering lower) {
  ir::Module* module = lower();
  if (!module) return {};
  const std::span<Code> files = module->arena.array<Code>(module->entries.size());
  for (u32 i = 0; i < files.size(); ++i) {
    if (i > 0) module = lower();
    const ir::EntryPoint& entry = *module->entries[i];
    Text text(module->arena);
    Reflector* reflector = glsl::translate(*module, glsl_version(target, entry.stage), i, text);
    if (!reflector) return {};
    files[i] = {files.size() > 1 ? entry.name : Name(), text.view(), reflector};
  }
  return files;
}

using Backend = List<Code> (*)(Target, Lowering);

Backend backend_for(Target target) {
  if (target == Target::Wgsl) return translate_to_wgsl;
  if (is_glsl(target)) return translate_to_glsl;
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
