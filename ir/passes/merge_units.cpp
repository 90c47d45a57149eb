#include "ir/passes/merge_units.h"

#include "ir/resource.h"
#include "ir/retype.h"

namespace refract::ir {
namespace {

constexpr Error<2> kDeclaredDifferently{"declared-differently", "'{}' has another {} in an earlier file"};

void merge_structs(Module& module) {
  Map<string_view, const Type*> by_spelling(module.arena);
  Map<const Type*, const Type*> merged(module.arena);
  const auto rule = [&](const Type* type) { return merged.get(type); };
  TypeMap types(module, rule);
  for (const Type* type : module.types.all()) {
    if (!type->is(TypeKind::Struct)) continue;
    const std::span<Member> members = module.arena.copy(type->members);
    Text spelling(module.arena);
    spelling << type->name;
    for (Member& member : members) {
      member.type = types(member.type);
      spelling.format(" {} {} {} {}", member.name, member.type->id, member.offset,
                      member.is_row_major ? 1 : 0);
    }
    const Type*& first = by_spelling[spelling.view()];
    if (!first) first = module.types.structure(type->name, members);
    merged[type] = first;
  }
  retype(module, types, [](Constant*, const Type*) -> Constant* { return nullptr; });
  for (const Global* global : module.globals) {
    if (global->resource) global->resource->type = global->type;
  }
}

/// What keeps two globals of one name from being one; empty if nothing does.
string_view difference(const Global& first, const Global& second) {
  if (first.type != second.type || first.space != second.space) return "type";
  if (first.space == Space::Override) {
    if (first.override_id != second.override_id) return "id";
    return first.initializer->equals(*second.initializer) ? "" : "default";
  }
  const Resource& a = *first.resource;
  const Resource& b = *second.resource;
  if (a.image_format != b.image_format) return "format";
  const bool is_bound_alike = a.role == b.role && a.register_index == b.register_index &&
                              a.register_space == b.register_space && a.vk_binding == b.vk_binding &&
                              a.vk_set == b.vk_set;
  return is_bound_alike ? "" : "binding";
}

}  // namespace

void merge_units(Module& module, List<u32> unit_ends) {
  merge_structs(module);
  Map<Name, Pair<Global*, u32>> firsts(module.arena);
  Vec<Global*> kept(module.arena);
  u32 unit = 0;
  for (u32 i = 0; i < module.globals.size(); ++i) {
    while (i == unit_ends[unit]) ++unit;
    Global* global = module.globals[i];
    kept.push(global);
    if (!global->resource && global->space != Space::Override) continue;

    const Name name = global->resource ? global->resource->name : global->name;
    auto& [first, first_unit] = firsts[name];
    if (!first || first_unit == unit) {
      first = global;
      first_unit = unit;
    } else if (const string_view what = difference(*first, *global); what.empty()) {
      kept.pop()->replace_uses_with(first);
    } else if (global->resource && global->resource->is_loose_globals) {
      global->resource->name = module.name(format(module.arena, "{}{}", name, unit + 1));
    } else {
      module.context.diagnostics.report(global->loc, kDeclaredDifferently, name, what)
          .note(first->loc, "it is declared here");
    }
  }
  module.globals = static_cast<Vec<Global*>&&>(kept);
}

}  // namespace refract::ir
