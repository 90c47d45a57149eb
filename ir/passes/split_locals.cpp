#include "ir/passes/split_locals.h"

#include "ir/passes/local_variables.h"

namespace refract::ir {
namespace {

/// Each copy of the whole becomes this many at most, however often its parts are split again.
constexpr u64 kMaxParts = 32;

/// Counts scalars and vectors, but not far past the limit.
u64 count_parts(const Type* type) {
  if (type->is_scalar_or_vector()) return 1;
  u64 count = type->count == 0 ? kMaxParts + 1 : 0;
  for (u32 i = 0; i < type->count && count <= kMaxParts; ++i) count += count_parts(type->part(i));
  return count;
}

bool is_stored_to(const Inst* pointer) {
  for (const Use* use : pointer->uses()) {
    if (use->user->op == Op::Access ? is_stored_to(use->user) : is_store(use->user)) return true;
  }
  return false;
}

bool should_split(Inst* variable) {
  const Type* type = variable->type->element;
  if (!is_plain_local(variable) || type->is_scalar_or_vector() || type->has_resource) return false;
  bool is_stored_in_parts = false;
  for (const Use* use : variable->uses()) {
    const Inst* user = use->user;
    if (user->op != Op::Load && user->op != Op::Store && !is_fixed_access(user)) return false;
    is_stored_in_parts |= user->op == Op::Access && is_stored_to(user);
  }
  return is_stored_in_parts && count_parts(type) <= kMaxParts;
}

Name name_of_part(Module& module, const Inst* variable, u32 index) {
  const Type* type = variable->type->element;
  if (!variable->name) return {};
  return module.name(type->is(TypeKind::Struct)
                         ? format(module.arena, "{}_{}", variable->name, type->members[index].name)
                         : format(module.arena, "{}_{}", variable->name, index));
}

void split(Module& module, Inst* variable) {
  if (!should_split(variable)) return;
  const Type* type = variable->type->element;
  Builder builder(module, variable);
  const std::span<Inst*> parts = module.arena.array<Inst*>(type->count);
  for (u32 i = 0; i < type->count; ++i) {
    Value* initial = variable->operands.empty() ? nullptr : builder.extract(variable->operand(0), i);
    parts[i] = builder.var(type->part(i), name_of_part(module, variable, i), initial);
  }
  for (const Use* use : variable->uses()) {
    Inst* user = use->user;
    builder.move_before(user);
    if (user->op == Op::Access) {
      user->replace_with(parts[static_cast<u32>(user->operand(1)->as<Constant>()->bits)]);
    } else if (user->op == Op::Load) {
      user->replace_with(builder.construct_each(type, [&](u32 i) { return builder.load(parts[i]); }));
    } else {
      for (u32 i = 0; i < type->count; ++i) builder.store(parts[i], builder.extract(user->operand(1), i));
      user->remove();
    }
  }
  variable->remove();
  for (Inst* part : parts) split(module, part);
}

}  // namespace

void split_locals(Module& module) {
  Vec<Inst*> variables(module.arena);
  for_each_inst(module, [&](Inst* inst) {
    if (inst->op == Op::Var) variables.push(inst);
  });
  for (Inst* variable : variables) split(module, variable);
}

}  // namespace refract::ir
