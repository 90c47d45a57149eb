#include "ir/passes/memory_usage.h"

namespace refract::ir {
namespace {

constexpr Error<2> kAtomicWidth{"atomic-width", "{} has no {}-bit atomics; use a 32-bit 'int' or 'uint'"};

/// Whether `store` writes a part of a vector, were matrices to lie either way round.
bool stores_components(Inst* store) {
  const Inst* access = store->operand(0)->as(Op::Access);
  if (!access) return false;
  const Type* whole = access->operand(0)->type->element;
  if (!whole->is_numeric()) return false;
  return whole->is(TypeKind::Vector) || !root_of(store->operand(0))->as<Global>();
}

}  // namespace

void collect_accesses(Value* pointer, Vec<Inst*>& accesses) {
  for (const Use* use : pointer->uses()) {
    Inst* user = use->user;
    if (user->op == Op::Access) {
      collect_accesses(user, accesses);
    } else if (user->op == Op::Load || user->op == Op::Store || is_atomic(user->op)) {
      accesses.push(user);
    }
  }
}

List<Value*> path_to(Arena& arena, Value* pointer) {
  u32 depth = 0;
  for (Inst* access = pointer->as(Op::Access); access; access = access->operand(0)->as(Op::Access)) ++depth;
  const std::span<Value*> path = arena.array<Value*>(depth);
  for (Inst* access = pointer->as(Op::Access); access; access = access->operand(0)->as(Op::Access)) {
    path[--depth] = access->operand(1);
  }
  return List<Value*>(path);
}

void remove_unused_parts(Value* pointer) {
  for (const Use* use : pointer->uses()) {
    Inst* access = use->user;
    if (access->op != Op::Access) continue;
    remove_unused_parts(access);
    if (!access->is_used()) access->remove();
  }
}

const Usage* Usage::of_part(const Usage* usage, const Type* type, u32 index) {
  if (!usage || usage->is_atomic || type->is_numeric()) return usage;
  return usage->parts[type->is(TypeKind::Struct) ? index : 0];
}

const Usage* find_usage(Arena& arena, const MemoryRules& rules, const Type* type, List<Inst*> accesses) {
  Usage* root = nullptr;
  for (Inst* access : accesses) {
    const bool needs_atomic =
        is_atomic(access->op) && (rules.has_atomic_types || is_float(access->type->scalar));
    const bool needs_split =
        access->op == Op::Store && rules.stores_whole_vectors && stores_components(access);
    if (!needs_atomic && !needs_split) continue;

    Usage** usage = &root;
    const Type* part = type;
    for (Value* index : path_to(arena, access->operand(0))) {
      if (part->is_numeric()) break;
      const bool is_struct = part->is(TypeKind::Struct);
      if (!*usage) *usage = arena.make<Usage>(arena.array<Usage*>(is_struct ? part->count : 1));
      const u32 position = is_struct ? static_cast<u32>(constant_of(index)->bits) : 0;
      usage = &(*usage)->parts[position];
      part = part->part(position);
    }
    if (!*usage) *usage = arena.make<Usage>();
    if (needs_atomic) (*usage)->is_atomic = true;
  }
  return root;
}

bool check_atomics(Module& module, const MemoryRules& rules, List<Inst*> accesses) {
  bool is_valid = true;
  for (const Inst* access : accesses) {
    if (!is_atomic(access->op) || size_of(access->type->scalar) == 4) continue;
    module.context.diagnostics.report(access->loc, kAtomicWidth, rules.target,
                                      size_of(access->type->scalar) * 8);
    is_valid = false;
  }
  return is_valid;
}

}  // namespace refract::ir
