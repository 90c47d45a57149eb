#include "driver/diff.h"

#include "ir/meaning.h"
#include "ir/passes/assign_bindings.h"
#include "ir/passes/inline_calls.h"
#include "ir/passes/link_stages.h"
#include "ir/passes/promote_variables.h"
#include "ir/passes/simplify.h"
#include "ir/texel_format.h"

namespace refract {
namespace {

using ir::TypeKind;

constexpr ir::Pass kNormalizingPasses[] = {ir::kAssignBindings, ir::kLinkStages,  ir::kPromoteVariables,
                                           ir::kSimplify,       ir::kInlineCalls, ir::kPromoteVariables,
                                           ir::kSimplify};

/// Something that a host relies on. Only `text` is compared.
struct Fact {
  string_view text;
  string_view name;
};

/// Lists what a host relies on, of one entry point.
class FactFinder {
 public:
  explicit FactFinder(Arena& arena) : arena_(arena), facts_(arena) {}

  List<Fact> of(const Interface::Entry& merged) {
    const ir::EntryPoint& entry = *merged.entry;
    if (entry.stage == ir::Stage::Compute) {
      const u32* size = entry.workgroup_size;
      add("", "workgroups of {}x{}x{}", size[0], size[1], size[2]);
    }
    for (const ir::SignatureElement& element : entry.signature) add_stage_variable(entry, element);
    for (const ir::Global* global : merged.overrides) {
      add(global->name.text(), "override {}: {}", global->override_id, hlsl_name(arena_, global->type));
    }
    for (const Interface::Binding& binding : merged.bindings) add_binding(binding);
    return facts_.list();
  }

 private:
  template <typename... Args>
  void add(string_view name, string_view pattern, const Args&... args) {
    facts_.push({format(arena_, pattern, args...), name});
  }

  void add_stage_variable(const ir::EntryPoint& entry, const ir::SignatureElement& element) {
    const ir::StageVariable& variable = element.variable;
    const string_view direction = element.is_output ? "output" : "input";
    if (variable.location == ir::kUnset) {
      if (element.is_output) add("", "output {}{}", variable.semantic, variable.semantic_index);
      return;
    }
    const bool is_interpolated = entry.stage == (element.is_output ? ir::Stage::Vertex : ir::Stage::Pixel);
    const string_view manner = is_interpolated ? format(arena_, " {} {}", name_of(variable.interpolation),
                                                        name_of(variable.sampling))
                                               : "";
    add(element.name.text(), "{} {}: {}{}", direction, variable.location, hlsl_name(arena_, element.type),
        manner);
  }

  void add_binding(const Interface::Binding& binding) {
    const ir::Resource& resource = *binding.resource;
    const string_view slot =
        format(arena_, "group {} binding {}", resource.slot.group, resource.slot.binding);
    Text slots(arena_);
    Json json(slots);
    binding.write_slots(json.begin_object(Json::kOneLine));
    json.end();
    add(resource.name.text(), "{} {}", name_of(resource.role), slots.view().substr(0, slots.size() - 1));
    if (binding.format) {
      add(resource.name.text(), "{}: {}", slot, binding.format->qualifier);
    } else if (binding.layout) {
      add_bytes(*binding.layout, resource.name.text(), slot, 0, "");
    }
  }

  /// One fact for each scalar, vector and matrix, however structs group them.
  void add_bytes(const ir::Layout& layout, string_view path, string_view slot, u32 offset,
                 string_view repeats) {
    const ir::Type* type = layout.type;
    if (type->is(TypeKind::Struct)) {
      for (u32 i = 0; i < type->count; ++i) {
        const ir::Field& field = layout.fields[i];
        if (field.layout->size == 0) continue;
        add_bytes(*field.layout, format(arena_, "{}.{}", path, type->members[i].name), slot,
                  offset + field.offset, repeats);
      }
    } else if (type->is(TypeKind::Array)) {
      const string_view times = type->count ? format(arena_, " {} times", type->count) : "";
      add_bytes(*layout.element, path, slot, offset,
                format(arena_, "{},{} every {} bytes", repeats, times, layout.stride));
    } else {
      const string_view order = !type->is(TypeKind::Matrix) ? ""
                                : layout.transposed         ? "column_major "
                                                            : "row_major ";
      add(path, "{}: {}{} at {}{}", slot, order, hlsl_name(arena_, type), offset, repeats);
    }
  }

  Arena& arena_;
  Vec<Fact> facts_;
};

/// Lists, each after `sign`, the facts of `own` that `other` lacks.
void list_missing(Arena& arena, Text& out, char sign, Name entry, List<Fact> own, List<Fact> other) {
  Set<string_view> known(arena);
  for (const Fact& fact : other) known.add(fact.text);
  for (const Fact& fact : own) {
    if (known.contains(fact.text)) continue;
    out.format(fact.name.empty() ? "  {} {}: {}\n" : "  {} {}: {} ({})\n", sign, entry, fact.text, fact.name);
  }
}

/// For each of `before`, its counterpart's position in `after`, or `kUnset`. They pair by name,
/// and those left over by stage.
List<u32> pair_entries(Arena& arena, List<Interface::Entry> before, List<Interface::Entry> after) {
  const std::span<u32> partners = arena.array<u32>(before.size());
  for (u32& partner : partners) partner = ir::kUnset;
  for (const bool minds_names : {true, false}) {
    for (u32 i = 0; i < before.count(); ++i) {
      for (u32 j = 0; j < after.count() && partners[i] == ir::kUnset; ++j) {
        if (before[i].entry->stage != after[j].entry->stage || contains(partners, j)) continue;
        if (!minds_names || before[i].entry->name == after[j].entry->name) partners[i] = j;
      }
    }
  }
  return partners;
}

}  // namespace

string_view diff(Arena& arena, const Compared& before, const Compared& after) {
  if (!ir::run_passes(*before.module, kNormalizingPasses) ||
      !ir::run_passes(*after.module, kNormalizingPasses))
    return {};
  const List<Interface::Entry> olds = before.interface.entries;
  const List<Interface::Entry> news = after.interface.entries;
  const List<u32> partners = pair_entries(arena, olds, news);

  Text interface(arena);
  Text code(arena);
  const auto list_entry = [&](char sign, const ir::EntryPoint& entry) {
    for (Text* text : {&interface, &code})
      text->format("  {} {} shader {}\n", sign, name_of(entry.stage), entry.name);
  };
  ir::Meanings meanings(arena);
  for (u32 i = 0; i < olds.count(); ++i) {
    const u32 j = partners[i];
    if (j == ir::kUnset) {
      list_entry('-', *olds[i].entry);
      continue;
    }
    const List<Fact> old_facts = FactFinder(arena).of(olds[i]);
    const List<Fact> new_facts = FactFinder(arena).of(news[j]);
    list_missing(arena, interface, '-', olds[i].entry->name, old_facts, new_facts);
    list_missing(arena, interface, '+', news[j].entry->name, new_facts, old_facts);
    if (meanings.of(*before.module, *before.module->entries[i]) !=
        meanings.of(*after.module, *after.module->entries[j])) {
      code.format("  {}\n", news[j].entry->name);
    }
  }
  for (u32 j = 0; j < news.count(); ++j) {
    if (!contains(partners, j)) list_entry('+', *news[j].entry);
  }
  const auto verdict = [](const Text& changes) { return changes.empty() ? "same" : "changed"; };
  return format(arena, "interface: {}\n{}code: {}\n{}", verdict(interface), interface.view(), verdict(code),
                code.view());
}

}  // namespace refract
