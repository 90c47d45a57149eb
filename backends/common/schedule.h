#pragma once

#include "ir/ir.h"

namespace refract::backend {

/// Where an instruction's text goes.
enum class Placement : u8 {
  Statement,  // On a line of its own, with a name if its value is used.
  Inline,     // Inside each of its users.
  Omitted,    // Nothing needs it.
};

/// How an `if` with a value can be written as one expression.
enum class Conditional : u8 { None, And, Or, Choice };

/// What the schedule must know of a target's text.
class Spellings {
 public:
  /// A function's name, or a pattern in which `$0`, `$1`... are the operands and `$T` is the result's
  /// type. Empty for what every C-like language writes alike: operators, constructors, indexing,
  /// swizzles, loads, stores, calls, `?:` for a `Select`, and `discard`.
  virtual string_view spelling(const ir::Inst* inst) = 0;

 protected:
  ~Spellings() = default;
};

/// Rebuilds expressions: decides which instructions are printed inside their users.
///
/// An unnamed value with one use is inlined if nothing that it would then follow can change it.
/// Access paths, and loads from memory that no other thread writes, are repeated at each use on the
/// same terms. Nothing sinks into or past a branch if it is convergent, and no result depends on the
/// order in which a target evaluates operands. A parameter that may point to memory that other
/// threads or other parameters reach must be marked `needs_root`.
class Schedule {
 public:
  /// `functions` has callees first. Without a `?:`, a target evaluates both sides of a choice.
  Schedule(ir::Module& module, List<ir::Function*> functions, Spellings& spellings, bool has_lazy_choice);

  Placement placement(const ir::Inst* inst) const { return facts_[inst->id].placement; }
  /// Null unless `value` is an instruction with that operation, printed inside its user.
  ir::Inst* inlined(ir::Value* value, ir::Op op) const;
  /// Whether anything prints its value.
  bool is_needed(const ir::Inst* inst) const { return facts_[inst->id].mentions > 0; }
  Conditional conditional(const ir::Inst* branch) const { return facts_[branch->id].conditional; }
  /// Whether the store is `x = x op y`, and must be printed as `x op= y`.
  bool is_compound(const ir::Inst* store) const { return facts_[store->id].is_compound; }
  /// Whether a `Break` or a `Continue` belongs to this loop or switch, other than at a block's natural end.
  bool has_break(const ir::Inst* loop) const { return facts_[loop->id].has_break; }
  bool has_continue(const ir::Inst* loop) const { return facts_[loop->id].has_continue; }
  /// The first statement at or after `inst`: at the latest, the block's terminator.
  ir::Inst* statement_from(ir::Inst* inst) const;

 private:
  class Planner;

  /// When some memory is next read and written, after the instruction being planned.
  struct Clock {
    u32 read = 0;
    u32 write = 0;
  };

  struct Facts {
    // Time runs backwards.
    u32 printed_at = UINT32_MAX;  // The last statement that prints it.
    u32 deadline = UINT32_MAX;    // The same, or a write within that statement that waits for it.
    Clock clock;                  // Of a variable or pointer parameter.
    Placement placement = Placement::Statement;
    Conditional conditional = Conditional::None;
    u8 mentions = 0;                     // Zero, one or many.
    u8 depth = 0;                        // Within the deepest expression that prints it.
    u8 size = 0;                         // Of a function: roughly how many instructions a call to it runs.
    u16 touches = 0;                     // Of a function: what a call to it may do.
    bool is_used_elsewhere : 1 = false;  // In another block.
    bool may_be_skipped : 1 = false;     // By a `&&` or `?:` that stands for an operation that skips nothing.
    bool is_compound : 1 = false;
    bool has_break : 1 = false;
    bool has_continue : 1 = false;
  };

  std::span<Facts> facts_;
};

/// The operator that C-like languages have for it, or empty.
string_view binary_operator(const ir::Inst* inst);

}  // namespace refract::backend
