#include "backends/common/c_printer.h"

namespace refract::backend {

using namespace ir;

void CPrinter::declarator(const Type* declared, Name name) {
  type(declared);
  out << ' ' << name;
}

void CPrinter::local(const Type* declared, Name name, bool /*is_mutable*/, Value* /*initial*/) {
  declarator(declared, name);
}

void CPrinter::loop(Inst* inst, const LoopShape& shape) {
  if (!shape.entry_condition && !shape.has_header_statements && !shape.has_latch_statements) {
    line() << "do ";
    braced(inst->blocks[1]);
    out << " while (";
    expression(shape.repeat_condition);
    out << ");\n";
    return;
  }
  if (schedule->has_continue(inst) && (shape.has_latch_statements || shape.repeat_condition)) {
    return loop_with_latch_first(inst, shape);
  }
  const u32 scope = namer.open_scope();
  line() << "while (true) ";
  open();
  statements(inst->blocks[0]);
  break_unless(shape.entry_condition);
  statements(inst->blocks[1]);
  statements(inst->blocks[2]);
  break_unless(shape.repeat_condition);
  close();
  out << '\n';
  namer.close_scope(scope);
}

/// C's `continue` can reach only an expression, so a longer latch opens every turn but the first.
void CPrinter::loop_with_latch_first(Inst* inst, const LoopShape& shape) {
  // The latch may use the header's values, which must therefore outlive a turn.
  for (const Inst* value : inst->blocks[0]->insts()) {
    if (schedule->placement(value) != Placement::Statement || !schedule->is_needed(value)) continue;
    line();
    declarator(value->op == Op::Var ? value->type->element : value->type, declare(value));
    out << ";\n";
  }
  const u32 scope = namer.open_scope();
  const Name flag = namer.declare("is_repeat");
  line().format("for (bool {0} = false;; {0} = true) ", flag);
  open();
  line() << "if (" << flag << ") ";
  open();
  statements(inst->blocks[2]);
  break_unless(shape.repeat_condition);
  close();
  out << '\n';
  statements(inst->blocks[0]);
  break_unless(shape.entry_condition);
  statements(inst->blocks[1]);
  close();
  out << '\n';
  namer.close_scope(scope);
}

void CPrinter::switch_cases(Inst* inst) {
  line() << "switch (";
  expression(inst->operand(0));
  out << ") ";
  open();
  for (Block* block : inst->blocks) {
    for (u32 i = 0; i < block->labels.count(); ++i) {
      line() << "case ";
      literal(block->labels[i], false);
      out << (i + 1 < block->labels.count() || block->is_default ? ":\n" : ": ");
    }
    if (block->is_default) line() << "default: ";
    const u32 scope = namer.open_scope();
    open();
    statements(block);
    if (block->last->op == Op::Yield || block->last->op == Op::Break) line() << "break;\n";
    close();
    out << '\n';
    namer.close_scope(scope);
  }
  close();
  out << '\n';
}

}  // namespace refract::backend
