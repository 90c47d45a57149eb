#include "ir/passes/adjust_position.h"

#include "ir/options.h"
#include "ir/stage_builder.h"

namespace refract::ir {
namespace {

constexpr u32 kW = 3;

/// Follows a position through copies, variables, calls and one level of struct.
class WReaderSearch {
 public:
  explicit WReaderSearch(Arena& arena) : pending_(arena), seen_(arena) {}

  bool finds_reader(Value* position) {
    follow(position, kUnset);
    while (!pending_.empty()) {
      const Holder holder = pending_.pop();
      for (const Use* use : holder.first->uses()) {
        if (reads_w(*use, static_cast<u32>(holder.second))) return true;
      }
    }
    return false;
  }

 private:
  /// A value or pointer, and which of its members is the position: `kUnset` if all of it is.
  using Holder = Pair<Value*, u64>;

  bool follow(Value* value, u32 member) {
    if (seen_.add({value, member})) pending_.push({value, member});
    return false;
  }

  bool reads_w(const Use& use, u32 member) {
    Inst* user = use.user;
    const auto takes_part = [&](u64 part) {
      return member == kUnset ? part == kW : part == member && follow(user, kUnset);
    };
    switch (user->op) {
      case Op::Let:
      case Op::Var:
      case Op::Load: return follow(user, member);
      case Op::Call: return follow(user->callee()->parameters[use.index() - 1], member);
      case Op::Construct:
        return member != kUnset || !user->type->is(TypeKind::Struct) || follow(user, use.index());
      case Op::Extract: return takes_part(user->immediate);
      case Op::Access:
        return !constant_of(user->operand(1)) || takes_part(constant_of(user->operand(1))->bits);
      case Op::Store:
      case Op::StoreSwizzle: return use.index() != 0;
      case Op::Swizzle:
        for (u32 i = 0; i < user->type->count; ++i) {
          if (lane_of(user->immediate, i) == kW) return true;
        }
        return false;
      default: return true;
    }
  }

  Vec<Holder> pending_;
  Set<Holder> seen_;
};

void undo_reciprocal(Module& module, Global* position) {
  for (const Use* use : position->uses()) {
    Inst* load = use->user;
    if (!WReaderSearch(module.arena).finds_reader(load)) continue;
    Builder builder(module, load);
    Value* raw = builder.load(position);
    Value* w = builder.apply(Op::Divide, {builder.float32(1), builder.extract(raw, kW)});
    load->replace_with(builder.construct(raw->type, {builder.resize(raw, 3), w}));
  }
}

void invert_y(Module& module, const Global* position) {
  for (const Use* use : position->uses()) {
    Builder builder(module, use->user);
    Value* given = use->user->operand(1);
    Value* y = builder.apply(Op::Negate, {builder.extract(given, 1)});
    use->user->set_operand(
        1, builder.construct(given->type, {builder.extract(given, 0), y, builder.swizzle(given, {2, 3})}));
  }
}

void add_zero_position(Module& module, EntryPoint& entry) {
  const Type* type = module.types.vector(Scalar::F32, 4);
  Global* position = add_stage_variable(module, entry, Space::Output, type, module.name("position"),
                                        {.system_value = SystemValue::Position});
  for (Inst* exit : returns_of(module, entry.function))
    Builder(module, exit).store(position, module.zero(type));
}

}  // namespace

void adjust_position(Module& module) {
  for (EntryPoint* entry : module.entries) {
    if (entry->stage == Stage::Pixel) {
      if (Global* input = find_system_value(entry->inputs.list(), SystemValue::Position))
        undo_reciprocal(module, input);
    } else if (entry->stage == Stage::Vertex) {
      const Global* output = find_system_value(entry->outputs.list(), SystemValue::Position);
      if (!output) add_zero_position(module, *entry);
      if (output && module.options.inverts_y) invert_y(module, output);
    }
  }
}

}  // namespace refract::ir
