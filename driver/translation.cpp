#include "driver/translation.h"

#include "backends/common/minify.h"
#include "backends/glsl/glsl.h"
#include "backends/msl/msl.h"
#include "backends/msl/reflect.h"
#include "backends/wgsl/reflect.h"
#include "backends/wgsl/wgsl.h"
#include "ir/options.h"
#include "ir/passes/link_functions.h"
#include "ir/passes/spell_host_symbols.h"

namespace refract {

namespace {

constexpr Error<> kNoEntry{"no-entry-points", "a target needs IR that has an 'entry'"};

#ifndef REFRACT_WITHOUT_WGSL
List<Code> translate_to_wgsl(Target /*target*/, Lowering lower) {
  ir::Module* module = lower(ir::kUnset);
  if (!module || !ir::run_passes(*module, wgsl::passes())) return {};
  Text text(module->arena);
  const List<wgsl::PrintedEntry> entries = wgsl::print(*module, text);
  return module->arena.copy<Code>(
      {{.text = text.view(), .reflector = wgsl::make_reflector(*module, entries)}});
}
#endif

#ifndef REFRACT_WITHOUT_MSL
List<Code> translate_to_msl(Target /*target*/, Lowering lower) {
  ir::Module* module = lower(ir::kUnset);
  if (!module || !ir::run_passes(*module, msl::passes())) return {};
  Text text(module->arena);
  const List<Name> names = msl::print(*module, text);
  return module->arena.copy<Code>({{.text = text.view(), .reflector = msl::make_reflector(*module, names)}});
}
#endif

#ifndef REFRACT_WITHOUT_GLSL
glsl::Version glsl_version(Target target, ir::Stage stage) {
  if (target == Target::Glsl)
    return stage == ir::Stage::Compute ? glsl::Version::Es310 : glsl::Version::Es300;
  return static_cast<glsl::Version>(static_cast<u8>(target) - static_cast<u8>(Target::GlslEs300));
}

List<Code> translate_to_glsl(Target target, Lowering lower) {
  ir::Module* module = lower(ir::kUnset);
  if (!module) return {};
  const std::span<Code> files = module->arena.array<Code>(module->entries.size());
  for (u32 i = 0; i < files.size(); ++i) {
    if (i > 0) module = lower(i);
    const ir::EntryPoint& entry = *module->entries[i];
    Text text(module->arena);
    Reflector* reflector = glsl::translate(*module, glsl_version(target, entry.stage), i, text);
    if (!reflector) return {};
    files[i] = {files.size() > 1 ? entry.name : Name(), text.view(), reflector};
  }
  return files;
}
#endif

/// Removes the first paragraph of `code` if it holds directives, which a host must put ahead of its own code.
string_view take_preamble(string_view& code) {
  if (!code.starts_with("#") && !code.starts_with("enable ") && !code.starts_with("diagnostic(")) return {};
  const string_view preamble = code.substr(0, code.find("\n\n") + 1);
  code.remove_prefix(preamble.size() + 1);
  return preamble;
}

using Backend = List<Code> (*)(Target, Lowering);

Backend backend_for(Target target) {
#ifndef REFRACT_WITHOUT_WGSL
  if (target == Target::Wgsl) return translate_to_wgsl;
#endif
#ifndef REFRACT_WITHOUT_GLSL
  if (is_glsl(target)) return translate_to_glsl;
#endif
#ifndef REFRACT_WITHOUT_MSL
  if (target == Target::Msl) return translate_to_msl;
#endif
  return nullptr;
}

}  // namespace

bool is_built_in(Target target) { return backend_for(target) != nullptr; }

Translation translate(Target target, Lowering lower) {
  const List<Code> printed = backend_for(target)(target, [&](u32 only_entry) -> ir::Module* {
    ir::Module* module = lower(only_entry);
    if (module && module->entries.empty()) module->context.diagnostics.report({}, kNoEntry);
    if (module) ir::spell_host_symbols(*module, is_glsl(target) ? "glsl" : name_of(target));
    return module && !module->context.diagnostics.has_errors() ? module : nullptr;
  });
  if (printed.empty()) return {target, printed};
  const std::span<Code> all = printed[0].reflector->module.arena.copy(printed);
  for (Code& code : all) {
    ir::Module& module = code.reflector->module;
    if (module.entries[0]->is_library) {
      ir::check_library(module);
      code.reflector->preamble = take_preamble(code.text);
    }
    if (!module.options.minifies) continue;
    const backend::Minified minified = backend::minify(module.arena, code.text, target == Target::Wgsl);
    code.text = minified.text;
    code.short_names = minified.names;
  }
  return {target, all};
}

}  // namespace refract
