#include "backends/wgsl/fit_limits.h"

#include "ir/builder.h"

namespace refract::wgsl {

using namespace ir;

namespace {

constexpr u32 kLinksPerChain = 24;
/// Tint allows 127 levels, and counts a statement and its block apart.
constexpr u32 kMaxLevels = 124;
constexpr u32 kMaxParameters = 255;
constexpr u32 kMaxArrayLength = 65535;
constexpr u32 kMaxListedElements = 32767;
constexpr u64 kMaxVariableBytes = u64{1} << 28;

constexpr Error<1> kWgslLimit{"wgsl-limit", "this goes past a limit of WGSL: {}"};

/// The `if` that ends an else block, if that block does nothing else with control.
Inst* next_link(const Inst* branch) {
  const Inst* end = branch->blocks[1]->last;
  Inst* link = end->previous;
  if (!link || link->op != Op::If || link->type != branch->type) return nullptr;
  const bool passes_on = end->op == Op::Yield && (end->operands.empty() || end->operand(0) == link);
  return passes_on || (end->op == Op::Unreachable && link->type->is(TypeKind::Void)) ? link : nullptr;
}

/// Whether something before the link in its block is used inside the link's else block.
bool shares_values(const Inst* link) {
  for (const Inst* inst = link->previous; inst; inst = inst->previous) {
    for (const Use* use : inst->uses()) {
      const Block* block = use->user->block;
      while (block != link->block && block->owner != link) block = block->owner->block;
      if (block == link->blocks[1]) return true;
    }
  }
  return false;
}

/// The link whose else block can follow the chain instead, if the chain is long; or null.
Inst* find_cut(Inst* head) {
  Inst* link = head;
  for (u32 count = 0; count < kLinksPerChain; ++count) {
    link = next_link(link);
    if (!link || shares_values(link)) return nullptr;
  }
  return next_link(link) ? link : nullptr;
}

void cut_chain(Module& module, Inst* head, const Inst* last) {
  Builder builder(module, head);
  Inst* is_unmatched =
      builder.var(module.types.boolean(), module.name("is_unmatched"), builder.boolean(false));
  const bool has_value = !head->type->is(TypeKind::Void);
  builder.move_after(head);
  Inst* rest = builder.add_if(builder.load(is_unmatched), head->type);
  head->replace_uses_with(rest);
  move_insts(last->blocks[1]->first, rest->blocks[0], nullptr);
  builder.fill(rest->blocks[1], [&] { return head; });
  builder.fill(last->blocks[1], [&]() -> Value* {
    builder.store(is_unmatched, builder.boolean(true));
    return has_value ? module.zero(head->type) : nullptr;
  });
  for (const Inst* link = last; link != head; link = link->block->owner) link->block->last->op = Op::Yield;
}

class LimitChecker {
 public:
  explicit LimitChecker(Module& module) : module_(module) {}

  void check(Block* block, u32 level) {
    for (Inst* inst = block->first; inst; inst = inst->next) {
      if (inst->op == Op::Var) check_variable(inst, inst->type->element);
      for (const Use& use : inst->operands) check_constant(inst, use.value->as<Constant>());
      if (inst->blocks.empty()) continue;
      const u32 inner = level + (inst->op == Op::If ? 2 : 3);
      if (inner > kMaxLevels)
        return report(inst, "statements are nested too deeply; move some into a function");
      if (const Inst* last = inst->op == Op::If ? find_cut(inst) : nullptr) cut_chain(module_, inst, last);
      for (Block* nested : inst->blocks) check(nested, inner);
    }
  }

  void check_variable(const Value* variable, const Type* type) {
    if (type->is_numeric()) return;
    if (rough_size(type) > kMaxVariableBytes) {
      report(variable, "only a buffer can hold more than 65535 elements in an array, or 256 MiB");
    }
  }

  void check_constant(const Value* user, const Constant* value) {
    if (value && value->parts.size() > kMaxListedElements) {
      report(user, "an array's initializer has at most 32767 elements; put the table in a buffer");
    }
  }

  void report(const Value* value, string_view limit) {
    module_.context.diagnostics.report(value->loc, kWgslLimit, limit);
  }

 private:
  /// Past the limit also if an array in it is too long.
  static u64 rough_size(const Type* type) {
    if (type->is(TypeKind::Array) && type->count > kMaxArrayLength) return kMaxVariableBytes + 1;
    if (!type->is(TypeKind::Struct)) {
      return type->element && !type->is(TypeKind::Scalar)
                 ? min(rough_size(type->element) * type->count, kMaxVariableBytes + 1)
                 : 4;
    }
    u64 size = 0;
    for (const Member& member : type->members) size += rough_size(member.type);
    return size;
  }

  Module& module_;
};

}  // namespace

void fit_limits(Module& module) {
  LimitChecker checker(module);
  for (const Global* global : module.globals) {
    if (global->space != Space::Private && global->space != Space::Workgroup) continue;
    checker.check_variable(global, global->type->element);
    checker.check_constant(global, global->initializer);
  }
  for (const Function* function : module.functions) {
    if (function->parameters.size() > kMaxParameters)
      checker.report(function, "a function has at most 255 parameters");
    checker.check(function->body, 1);
  }
}

}  // namespace refract::wgsl
