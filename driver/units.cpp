#include "driver/units.h"

#include "driver/paths.h"
#include "ir/passes/link_functions.h"
#include "ir/passes/merge_units.h"
#include "ir/read.h"

namespace refract {
namespace {

string_view profile_of(const Request& request, u32 entry) {
  return request.profiles.empty() ? "" : request.profiles[min(entry, request.profiles.size() - 1)];
}

sema::EntryRequest entry_request(const Request& request, u32 entry) {
  const string_view profile = profile_of(request, entry);
  const string_view stage = profile.substr(0, profile.find('_'));
  const string_view unnamed = stage.empty() || stage == "lib" ? "" : "main";
  return {request.entries.empty() ? unnamed : request.entries[entry], stage, request.action == Action::Run};
}

/// Files that each have a `main` need names that tell the two apart.
void qualify_repeated_names(ir::Module& module, List<string_view> paths) {
  Map<Name, u32> counts(module.arena);
  for (const ir::EntryPoint* entry : module.entries) ++counts[entry->name];
  Set<Name> taken(module.arena);
  for (u32 i = 0; i < module.entries.size(); ++i) {
    Name& name = module.entries[i]->name;
    if (counts.get(name) > 1) name = module.name(format(module.arena, "{}_{}", stem_of(paths[i]), name));
    while (!taken.add(name)) name = module.name(format(module.arena, "{}_{}", name, i + 1));
  }
}

}  // namespace

std::span<Unit> units_of(Arena& arena, const Request& request) {
  Vec<sema::EntryRequest> entries(arena);
  for (u32 i = 0; i < max(max(request.entries.size(), request.profiles.size()), 1U); ++i) {
    entries.push(entry_request(request, i));
  }
  const std::span<Unit> units = arena.array<Unit>(request.inputs.size());
  const bool is_paired = units.size() > 1 && request.action != Action::Diff && !entries[0].name.empty();
  for (u32 i = 0; i < units.size(); ++i) {
    units[i].path = request.inputs[i];
    if (request.reads_ir) continue;
    if (!is_paired) {
      units[i].profile = request.profiles.size() == 1 ? request.profiles[0] : "";
      units[i].entries = entries.list();
    } else if (i < entries.size()) {
      units[i].profile = profile_of(request, i);
      units[i].entries = entries.list().subspan(i, 1);
    }
  }
  return units;
}

bool lower_units(List<Unit> units, Sources& sources, ir::Module& module) {
  Vec<u32> unit_ends(module.arena);
  Vec<string_view> entry_paths(module.arena);
  for (const Unit& unit : units) {
    const bool is_unasked = !unit.entries.empty() && unit.entries[0].name.empty();
    const List<sema::EntryRequest> entries =
        is_unasked && sema::is_library(*unit.program) ? List<sema::EntryRequest>() : unit.entries;
    if (!sema::lower(*unit.program, entries, sources, module)) return false;
    if (unit.ir_start && !ir::read(module, unit.ir_text, unit.ir_start)) return false;
    unit_ends.push(module.globals.size());
    while (entry_paths.size() < module.entries.size()) entry_paths.push(unit.path);
  }
  if (units.size() > 1) {
    ir::merge_units(module, unit_ends.list());
    qualify_repeated_names(module, entry_paths.list());
  }
  ir::link_functions(module);
  return !module.context.diagnostics.has_errors();
}

}  // namespace refract
