#include "backends/common/printer.h"
#include "ir/passes/pass_list.h"

namespace refract::backend {

using namespace ir;

namespace {

bool is_inside(const Inst* inst, const Inst* owner) {
  while (inst && inst->block != owner->block) inst = inst->block->owner;
  return inst == owner;
}

/// What a loop's header or latch yields, or null if the loop always goes on.
Value* condition_of(const Block* block) {
  if (block->last->operands.empty()) return nullptr;
  const auto* fixed = block->last->operand(0)->as<Constant>();
  return fixed && !fixed->is_zero() ? nullptr : block->last->operand(0);
}

bool is_declaration(const Inst* inst) { return inst->op == Op::Let || inst->op == Op::Var; }

}  // namespace

void Printer::body(Function* function) {
  braced(function->body);
  out << '\n';
}

void Printer::braced(Block* block) {
  if (prints_nothing(block)) {
    out << "{}";
    return;
  }
  const u32 scope = namer.open_scope();
  open();
  statements(block);
  close();
  namer.close_scope(scope);
}

void Printer::statements(Block* block) {
  for (Inst* inst = block->first; inst; inst = inst->next) {
    if (schedule->placement(inst) != Placement::Statement) continue;
    if (!is_terminator(inst->op) || !is_implied(inst)) mark_line(inst->loc);
    if (module.observer) module.observer->before_statement(out.view(), inst->loc);
    if (Inst* counted = loop_counted_by(inst)) {
      for_or_while(counted, inst);
      inst = counted;
      continue;
    }
    statement(inst);
    if (consumer_of(inst)) inst = inst->next;
  }
}

void Printer::statement(Inst* inst) {
  if (is_terminator(inst->op)) return terminator(inst);
  if (!inst->blocks.empty() && schedule->conditional(inst) == Conditional::None) return control(inst);
  if (name_of(inst) && inst->op == Op::Var && inst->operands.empty()) return;
  line();
  simple_statement(inst);
  out << ";\n";
}

void Printer::simple_statement(Inst* inst) {
  if (!schedule->is_needed(inst)) return operation(inst);
  const bool is_variable = inst->op == Op::Var;
  Value* initial = !is_declaration(inst) ? inst : inst->operands.empty() ? nullptr : inst->operand(0);
  if (name_of(inst)) {
    out << name_of(inst);  // It was declared ahead of its place.
  } else {
    local(is_variable ? inst->type->element : inst->type, declare(inst), is_variable, initial);
  }
  if (!initial) return;
  out << " = ";
  if (initial == inst) return operation(inst);
  expression(initial);
}

/// The instruction right after an `if` or `switch` that takes its value and can do so in each branch
/// instead, which saves a temporary.
Inst* Printer::consumer_of(Inst* control) const {
  if (control->blocks.empty() || !schedule->is_needed(control) || control->name || !control->has_one_use() ||
      schedule->conditional(control) != Conditional::None || control->first_use->user != control->next) {
    return nullptr;
  }
  Inst* user = control->next;
  const bool is_direct = is_declaration(user) || user->op == Op::Return ||
                         (user->op == Op::Yield && user->block->owner->op != Op::Loop) ||
                         (user->op == Op::Store && root_of(user->operand(0)) == user->operand(0));
  return is_direct ? user : nullptr;
}

void Printer::control(Inst* inst) {
  const Inst* consumer = consumer_of(inst);
  const Inst* holder = consumer ? consumer : inst;
  if (schedule->is_needed(inst) && (!consumer || is_declaration(consumer)) && !name_of(holder)) {
    line();
    local(inst->type, declare(holder), true, nullptr);
    out << ";\n";
  }
  if (inst->op == Op::If) return if_chain(inst);
  if (inst->op == Op::Switch) return switch_cases(inst);
  const LoopShape shape = shape_of(inst);
  if (shape.fits_for) return for_or_while(inst, nullptr);
  loop(inst, shape);
}

void Printer::deliver(Inst* owner, Value* value) {
  Inst* consumer = consumer_of(owner);
  while (consumer && consumer->op == Op::Yield) {
    owner = consumer->block->owner;
    consumer = consumer_of(owner);
  }
  line();
  if (consumer && consumer->op == Op::Return) {
    out << "return ";
  } else {
    expression(!consumer ? owner : consumer->op == Op::Store ? consumer->operand(0) : consumer);
    out << " = ";
  }
  expression(value);
  out << ";\n";
}

/// Whether reaching the closing brace already says it.
bool Printer::is_implied(const Inst* terminator) const {
  const Inst* owner = terminator->block->owner;
  switch (terminator->op) {
    case Op::Yield: return !owner || !schedule->is_needed(owner);
    case Op::Break: return owner->op == Op::Switch;
    case Op::Continue: return owner->op == Op::Loop;
    case Op::Return: return !owner && terminator->operands.empty();
    default: break;
  }
  // Targets can see that a branch never ends, but not all of them that a loop does not.
  const Inst* previous = terminator->previous;
  if (!previous || (previous->op != Op::If && previous->op != Op::Switch) || schedule->has_break(previous)) {
    return !owner && terminator->function()->type->is(TypeKind::Void);
  }
  for (const Block* block : previous->blocks) {
    if (block->last->op == Op::Yield || (block->last->op == Op::Break && previous->op == Op::Switch))
      return false;
  }
  return true;
}

bool Printer::prints_nothing(const Block* block) const {
  return schedule->statement_from(block->first) == block->last && is_implied(block->last);
}

void Printer::terminator(Inst* inst) {
  if (is_implied(inst)) return;
  if (inst->op == Op::Yield) return deliver(inst->block->owner, inst->operand(0));
  line() << (inst->op == Op::Break ? "break" : inst->op == Op::Continue ? "continue" : "return");
  if (const Type* result = inst->function()->type;
      !result->is(TypeKind::Void) && (inst->op == Op::Return || inst->op == Op::Unreachable)) {
    out << ' ';
    expression(inst->operands.empty() ? module.zero(result) : inst->operand(0));
  }
  out << ";\n";
}

void Printer::head(string_view keyword, Value* condition, bool is_negated) {
  out << keyword << (syntax.has_condition_parentheses ? " (" : " ");
  if (!condition) {
    out << "true";
  } else if (is_negated) {
    negated(condition);
  } else {
    expression(condition);
  }
  out << (syntax.has_condition_parentheses ? ") " : " ");
}

/// The `if` that is all there is to print of an else block, or null.
Inst* Printer::else_if(const Block* block) const {
  Inst* branch = schedule->statement_from(block->first);
  if (branch->op != Op::If || branch->next != block->last) return nullptr;
  const bool is_alone =
      schedule->is_needed(branch) ? consumer_of(branch) != nullptr : is_implied(block->last);
  return is_alone ? branch : nullptr;
}

void Printer::if_chain(Inst* branch) {
  line();
  while (branch) {
    const bool is_negated = prints_nothing(branch->blocks[0]) && !prints_nothing(branch->blocks[1]) &&
                            !else_if(branch->blocks[1]);
    head("if", branch->operand(0), is_negated);
    braced(branch->blocks[is_negated ? 1 : 0]);
    Block* rest = branch->blocks[1];
    if (is_negated || prints_nothing(rest)) break;
    out << " else ";
    branch = else_if(rest);
    if (!branch) braced(rest);
  }
  out << '\n';
}

void Printer::break_unless(Value* condition) {
  if (!condition) return;
  line();
  head("if", condition, true);
  open();
  line() << "break;\n";
  close();
  out << '\n';
}

LoopShape Printer::shape_of(const Inst* loop) const {
  const Block* header = loop->blocks[0];
  const Block* latch = loop->blocks[2];
  LoopShape shape{condition_of(header), condition_of(latch), !prints_nothing(header)};
  shape.fits_for = !shape.has_header_statements && !shape.repeat_condition;
  for (Inst* step = schedule->statement_from(latch->first); step != latch->last;
       step = schedule->statement_from(step->next)) {
    shape.fits_for &= step->blocks.empty() && step->op != Op::Discard && !schedule->is_needed(step) &&
                      (syntax.has_comma_operator || !shape.has_latch_statements);
    shape.has_latch_statements = true;
  }
  return shape;
}

/// The `for` loop that directly follows a variable and has all its uses, or null.
Inst* Printer::loop_counted_by(Inst* variable) const {
  if (variable->op != Op::Var || variable->operands.empty() || name_of(variable)) return nullptr;
  Inst* loop = schedule->statement_from(variable->next);
  if (loop->op != Op::Loop) return nullptr;
  const LoopShape shape = shape_of(loop);
  if (!shape.fits_for || !shape.has_latch_statements) return nullptr;
  for (const Use* use : variable->uses()) {
    if (!is_inside(use->user, loop)) return nullptr;
  }
  return loop;
}

void Printer::for_or_while(Inst* loop, Inst* counter) {
  const Block* latch = loop->blocks[2];
  Value* condition = condition_of(loop->blocks[0]);
  const u32 scope = namer.open_scope();
  line();
  if (prints_nothing(latch)) {
    head("while", condition);
  } else {
    out << "for (";
    if (counter) simple_statement(counter);
    out << "; ";
    expression(condition ? condition : module.integer(module.types.boolean(), 1));
    string_view separator = "; ";
    for (Inst* step = schedule->statement_from(latch->first); step != latch->last;
         step = schedule->statement_from(step->next)) {
      out << separator;
      simple_statement(step);
      separator = ", ";
    }
    out << ") ";
  }
  braced(loop->blocks[1]);
  out << '\n';
  namer.close_scope(scope);
}

}  // namespace refract::backend
