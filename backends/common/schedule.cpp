#include "backends/common/schedule.h"

namespace refract::backend {

using namespace ir;

namespace {

/// Deeper expressions are split, to spare both our stack and the target's parser.
constexpr u8 kMaxDepth = 32;
constexpr u32 kMaxConditionalNesting = 6;
/// How many instructions a target with no `?:` may run on the side that is not chosen.
constexpr u32 kMaxSpeculated = 24;

enum Touch : u16 {
  kReadsPrivate = 1,
  kWritesPrivate = 2,
  kReadsShared = 4,  // Buffers, textures and workgroup memory.
  kWritesShared = 8,
  kReadsLocal = 16,
  kWritesLocal = 32,
  kWritesArgument = 64,
  kConverges = 128,
  kDiverges = 256,  // May end or demote the thread.
  kIsCostly = 512,

  kAnyRead = kReadsPrivate | kReadsShared | kReadsLocal,
  kAnyWrite = kWritesPrivate | kWritesShared | kWritesLocal | kDiverges,
  kSeenByCaller =
      kReadsPrivate | kWritesPrivate | kReadsShared | kWritesShared | kConverges | kDiverges | kIsCostly,
};

enum class Memory : u8 { Local, Private, Shared, ReadOnly };

Memory memory_of(const Value* root) {
  if (const auto* global = root->as<Global>()) {
    if (global->space == Space::Private || global->space == Space::Output) return Memory::Private;
    return global->space == Space::Uniform || global->space == Space::Input ? Memory::ReadOnly
                                                                            : Memory::Shared;
  }
  if (const auto* parameter = root->as<Parameter>())
    return parameter->needs_root ? Memory::Shared : Memory::Local;
  return root->as<Inst>()->op == Op::Var ? Memory::Local : Memory::Shared;
}

bool is_pointer(const Value* value) { return value->type->is(TypeKind::Pointer); }

const Inst* loop_around(const Block* block) {
  while (block->owner && block->owner->op != Op::Loop) block = block->owner->block;
  return block->owner;
}

/// Whether it reads as a name or a path, which is as cheap to repeat as a temporary is to keep.
bool is_path(Value* value) {
  for (Inst* inst = value->as<Inst>(); inst && !inst->name; inst = inst->operand(0)->as<Inst>()) {
    if (inst->op == Op::Load)
      return inst->effects() == kPure || memory_of(root_of(inst->operand(0))) != Memory::Shared;
    if (inst->op != Op::Extract && inst->op != Op::Swizzle) return false;
  }
  return true;
}

bool yields(const Block* block, bool wanted) {
  const auto* constant = block->last->operand(0)->as<Constant>();
  return block->first == block->last && constant && !constant->name && constant->is_zero() != wanted;
}

/// How often a pattern prints an operand.
u8 mentions_in(string_view pattern, u32 operand) {
  if (pattern.find('$') == string_view::npos || pattern.ends_with('>')) return 1;
  u8 count = 0;
  for (size_t i = 1; i < pattern.size(); ++i) {
    if (pattern[i - 1] == '$' && static_cast<u32>(pattern[i] - '0') == operand) ++count;
  }
  return count;
}

}  // namespace

/// Walks each function backwards, so that an instruction's users are placed before it is.
class Schedule::Planner {
 public:
  Planner(Schedule& schedule, Spellings& spellings, bool has_lazy_choice)
      : schedule_(schedule), spellings_(spellings), has_lazy_choice_(has_lazy_choice) {}

  void plan(Function* function) {
    function_end_ = ++now_;
    const Contents contents = plan(function->body);
    facts(function).touches = contents.touches;
    facts(function).size = static_cast<u8>(min(contents.size, kMaxSpeculated + 1));
  }

 private:
  struct Contents {
    u16 touches = 0;
    u32 size = 0;
    u32 nesting = 0;
    bool has_statements = false;

    void add(const Contents& other) {
      touches |= other.touches;
      size += other.size;
      nesting = max(nesting, other.nesting);
      has_statements |= other.has_statements;
    }
  };

  Facts& facts(const Value* value) { return schedule_.facts_[value->id]; }

  string_view spelling(const Inst* inst) {
    return inst->op == Op::Native ? inst->native->spelling : spellings_.spelling(inst);
  }

  Contents plan(Block* block) {
    Contents contents;
    for (Inst* inst = block->last; inst; inst = inst->previous) {
      if (is_terminator(inst->op)) {
        plan_terminator(inst);
        contents.has_statements |= inst->op != Op::Yield;
        continue;
      }
      contents.add(inst->blocks.empty() ? Contents{plan_operation(inst), 1} : plan_control(inst));
      if (inst->op == Op::Call) contents.size += facts(inst->callee()).size;
      contents.has_statements |= facts(inst).placement == Placement::Statement;
    }
    return contents;
  }

  void plan_terminator(Inst* inst) {
    Inst* owner = inst->block->owner;
    ++now_;
    if (inst->op == Op::Break) {
      const bool ends_case = owner->op == Op::Switch;
      while (owner->op == Op::If) owner = owner->block->owner;
      facts(owner).has_break |= !ends_case;
    } else if (inst->op == Op::Continue) {
      facts(loop_around(inst->block)).has_continue |= owner->op != Op::Loop;
    } else if (inst->op == Op::Return || !owner || owner->op == Op::Loop || facts(owner).mentions > 0) {
      place(inst, Placement::Statement, 0);
    }
  }

  Contents plan_control(Inst* inst) {
    const Clock after = anything_;
    const u32 next_divergence = divergence_;
    Contents contents;
    for (size_t i = inst->blocks.size(); i-- > 0;) contents.add(plan(inst->blocks[i]));
    ++now_;
    ++contents.nesting;
    if (inst->op == Op::Loop) contents.touches |= kIsCostly;

    Facts& own = facts(inst);
    own.conditional = conditional_form(inst, contents);
    const bool is_fixed = (contents.touches & (kAnyWrite | kConverges)) != 0;
    const bool can_move =
        own.conditional != Conditional::None && has_one_mention(inst) && after.write <= own.deadline &&
        (!is_fixed ||
         (after.read <= own.printed_at && next_divergence <= own.deadline && !own.may_be_skipped));
    place(inst, can_move ? Placement::Inline : Placement::Statement, contents.touches);
    if (own.conditional == Conditional::None) divergence_ = now_;
    return contents;
  }

  Conditional conditional_form(const Inst* inst, const Contents& contents) {
    if (inst->op != Op::If || facts(inst).mentions == 0 || contents.has_statements ||
        contents.nesting > kMaxConditionalNesting || !inst->type->is_scalar_or_vector()) {
      return Conditional::None;
    }
    if (inst->type->is(TypeKind::Scalar) && inst->type->scalar == Scalar::Bool) {
      if (yields(inst->blocks[1], false)) return Conditional::And;
      if (yields(inst->blocks[0], true)) return Conditional::Or;
    }
    const bool can_speculate = !(contents.touches & (kAnyWrite | kConverges | kIsCostly)) &&
                               contents.size <= kMaxSpeculated && contents.nesting <= 2;
    return has_lazy_choice_ || can_speculate ? Conditional::Choice : Conditional::None;
  }

  u16 plan_operation(Inst* inst) {
    ++now_;
    const Facts& own = facts(inst);
    bool is_clear = true;
    u16 touches = for_each_access(inst, [&](Clock& clock, bool writes) {
      is_clear &= clock.write <= own.deadline && (!writes || clock.read <= own.printed_at);
    });
    if (own.mentions == 0 && !(touches & kAnyWrite) && inst->op != Op::Call &&
        !inst->type->is(TypeKind::Void)) {
      facts(inst).placement = Placement::Omitted;
      return 0;
    }
    if (touches & kAnyWrite) is_clear &= anything_.write <= own.deadline;
    if (touches & (kAnyWrite | kConverges)) is_clear &= divergence_ <= own.deadline && !own.may_be_skipped;
    if (touches & kDiverges) is_clear = false;

    place(inst, should_inline(inst, is_clear) ? Placement::Inline : Placement::Statement, touches);
    if (touches & (kAnyRead | kAnyWrite)) {
      for_each_access(inst, [&](Clock& clock, bool writes) { (writes ? clock.write : clock.read) = now_; });
    }
    if (touches & kAnyRead) anything_.read = now_;
    if (touches & kAnyWrite) anything_.write = now_;
    if (touches & kDiverges) divergence_ = now_;
    return touches;
  }

  bool has_one_mention(const Inst* inst) {
    const Facts& own = facts(inst);
    return own.mentions == 1 && !own.is_used_elsewhere && !inst->name && own.depth < kMaxDepth;
  }

  bool should_inline(Inst* inst, bool is_clear) {
    if (inst->op == Op::Var) return false;
    if (is_pointer(inst) || inst->type->has_resource) return true;
    if (inst->op == Op::Let || inst->name || facts(inst).mentions == 0 || !is_clear) return false;
    return has_one_mention(inst) || is_path(inst);
  }

  /// Calls `visit(clock, writes)` for each piece of memory that it may use.
  template <typename Visit>
  u16 for_each_access(const Inst* inst, const Visit& visit) {
    const u8 effects = inst->effects();
    bool reads = effects & kReads;
    bool writes = effects & kWrites;
    u16 touches = effects & kConvergent ? kConverges : 0;
    bool has_named_memory = false;
    if (inst->op == Op::Call) {
      const u16 callee = facts(inst->callee()).touches;
      touches = callee & kSeenByCaller;
      reads = has_named_memory = true;
      writes = callee & kWritesArgument;
    }
    if (inst->op == Op::Discard) touches |= kDiverges;
    for (const Use& use : inst->operands) {
      if (use.value->type->is_resource()) touches |= kIsCostly;
      if (!(reads || writes) || !is_pointer(use.value)) continue;
      has_named_memory = true;
      const Value* root = root_of(use.value);
      if (writes && root->kind == ValueKind::Parameter) touches |= kWritesArgument;
      switch (memory_of(root)) {
        case Memory::Local:
          visit(facts(root).clock, writes);
          touches |= writes ? kWritesLocal : kReadsLocal;
          break;
        case Memory::Private: touches |= writes ? kWritesPrivate : kReadsPrivate; break;
        case Memory::Shared: touches |= writes ? kWritesShared : kReadsShared; break;
        case Memory::ReadOnly: break;
      }
    }
    if (!has_named_memory && (reads || writes)) touches |= writes ? kWritesShared : kReadsShared;
    if (touches & (kReadsPrivate | kWritesPrivate)) visit(private_, (touches & kWritesPrivate) != 0);
    if (touches & (kReadsShared | kWritesShared)) visit(shared_, (touches & kWritesShared) != 0);
    return touches;
  }

  /// Settles `inst`, and tells its operands how and when they are printed.
  void place(Inst* inst, Placement placement, u16 touches) {
    Facts& own = facts(inst);
    own.placement = placement;
    const bool is_inline = placement == Placement::Inline;
    if (is_inline && inst->op == Op::Load && starts_compound_assignment(inst)) return;
    if (inst->operands.empty()) return;

    // What writes is moved only past other reads, so what its operands read need last only until it.
    const u32 deadline = is_inline && !(touches & kAnyWrite) ? own.deadline : now_;
    const string_view pattern = inst->blocks.empty() && !is_terminator(inst->op) ? spelling(inst) : "";
    const bool is_lazy =
        (inst->op == Op::Select && has_lazy_choice_) ||
        (inst->type->scalar == Scalar::Bool && (inst->op == Op::And || inst->op == Op::Or)) ||
        contains(pattern, '?') || contains(pattern, '&') || contains(pattern, '|');
    for (u32 i = 0; i < inst->operand_count(); ++i) {
      const auto* operand = inst->operand(i)->as<Inst>();
      if (!operand) continue;
      Facts& used = facts(operand);
      const int mentions = used.mentions + mentions_in(pattern, i) * (is_inline ? own.mentions : 1);
      used.mentions = static_cast<u8>(min(mentions, 2));
      used.deadline = min(used.deadline, deadline);
      used.printed_at = min(used.printed_at, is_inline ? own.printed_at : now_);
      used.may_be_skipped |= is_lazy && (i > 0 || !pattern.empty());
      if (is_inline) {
        used.depth = max(used.depth, min<u8>(own.depth + 1, kMaxDepth));
        used.is_used_elsewhere |= own.is_used_elsewhere;
        used.may_be_skipped |= own.may_be_skipped;
      }
      if (operand->block == inst->block) continue;
      used.is_used_elsewhere = true;
      if (loop_around(operand->block) != loop_around(inst->block)) used.deadline = function_end_;
    }
  }

  /// Marks the store, if `load` is the second `x` of `x = x op y`.
  bool starts_compound_assignment(const Inst* load) {
    if (!load->has_one_use() || load->type->scalar == Scalar::Bool) return false;
    const Inst* operation = load->first_use->user;
    if (binary_operator(operation).empty() || operation->op == Op::MatrixMultiply ||
        operation->operand(0) != load || !operation->has_one_use() ||
        facts(operation).placement != Placement::Inline) {
      return false;
    }
    const Inst* store = operation->first_use->user;
    if (store->op != Op::Store || store->operand(0) != load->operand(0) || !spelling(operation).empty() ||
        !spelling(store).empty() || !spelling(load).empty()) {
      return false;
    }
    facts(store).is_compound = true;
    return true;
  }

  Schedule& schedule_;
  Spellings& spellings_;
  bool has_lazy_choice_;
  u32 now_ = 0;
  u32 function_end_ = 0;
  u32 divergence_ = 0;  // When the next branch or discard is.
  Clock private_;
  Clock shared_;
  Clock anything_;
};

Schedule::Schedule(Module& module, List<Function*> functions, Spellings& spellings, bool has_lazy_choice)
    : facts_(module.arena.array<Facts>(module.value_count())) {
  Planner planner(*this, spellings, has_lazy_choice);
  for (Function* function : functions) planner.plan(function);
}

Inst* Schedule::inlined(Value* value, Op op) const {
  Inst* inst = value->as(op);
  return inst && placement(inst) == Placement::Inline ? inst : nullptr;
}

Inst* Schedule::statement_from(Inst* inst) const {
  while (placement(inst) != Placement::Statement) inst = inst->next;
  return inst;
}

string_view binary_operator(const Inst* inst) {
  const bool is_logical = inst->type->scalar == Scalar::Bool;
  const bool is_short_circuit = is_logical && inst->type->is(TypeKind::Scalar);
  switch (inst->op) {
    case Op::Add: return "+";
    case Op::Subtract: return "-";
    case Op::Multiply:
    case Op::MatrixMultiply:
    case Op::MatrixScale: return "*";
    case Op::Divide: return "/";
    case Op::Remainder: return "%";
    case Op::And: return is_short_circuit ? "&&" : "&";
    case Op::Or: return is_short_circuit ? "||" : "|";
    case Op::Xor: return is_logical ? "!=" : "^";
    case Op::ShiftLeft: return "<<";
    case Op::ShiftRight: return ">>";
    case Op::Equal: return "==";
    case Op::NotEqual: return "!=";
    case Op::Less: return "<";
    case Op::LessEqual: return "<=";
    case Op::Greater: return ">";
    case Op::GreaterEqual: return ">=";
    default: return {};
  }
}

}  // namespace refract::backend
