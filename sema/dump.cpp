#include "sema/intrinsics.h"
#include "sema/sema.h"

namespace refract::sema {

namespace {

/// In the order of `ExprKind` and `StmtKind`.
constexpr const char* kExprNames[] = {
    "invalid", "unsupported",   "literal",   "string",   "variable", "field",    "swizzle",
    "cells",   "index",         "subscript", "contents", "convert",  "assemble", "unary",
    "binary",  "short-circuit", "comma",     "assign",   "update",   "select",   "conditional",
    "call",    "intrinsic",     "method",    "chain",    "previous"};
constexpr const char* kStmtNames[] = {"block",  "expression", "variable", "if",       "loop",
                                      "switch", "return",     "break",    "continue", "discard"};

class Dumper {
 public:
  explicit Dumper(Text& out) : out_(out) {}

  void dump(const char* role, const Variable& variable, u32 depth) {
    line(depth) << role << ' ' << variable.name << ": " << *variable.type
                << (variable.is_written ? ", written\n" : "\n");
    dump(variable.initializer, depth + 1);
  }

  void dump(const Function& function) {
    out_ << "function " << function.name << ": " << *function.type << '\n';
    for (const Variable* parameter : function.parameters)
      dump(parameter->is_output() ? "output" : "parameter", *parameter, 1);
    if (function.body) dump(*function.body, 1);
  }

 private:
  Text& line(u32 depth) { return out_.format("{:{}}", "", 2 * depth); }

  void describe(const Expr& expr) {
    switch (expr.kind) {
      case ExprKind::Literal:
        out_.format(" {}", is_float(expr.type->scalar) ? FormatArg(expr.real)
                                                       : FormatArg(static_cast<i64>(expr.integer)));
        break;
      case ExprKind::Variable: out_ << ' ' << expr.variable->name; break;
      case ExprKind::Field: out_ << ' ' << expr.field->name; break;
      case ExprKind::Swizzle:
      case ExprKind::Cells:
        for (u32 i = 0; i < expr.type->columns; ++i) out_ << ' ' << u32{expr.swizzle.lanes[i]};
        break;
      case ExprKind::Unary: out_ << ' ' << spelling(expr.unary); break;
      case ExprKind::Binary:
      case ExprKind::ShortCircuit:
      case ExprKind::Update: out_ << ' ' << spelling(expr.binary); break;
      case ExprKind::Call: out_ << ' ' << expr.function->name; break;
      case ExprKind::Intrinsic: out_ << ' ' << name_of(*expr.intrinsic); break;
      case ExprKind::Method: out_ << ' ' << name_of(*expr.method); break;
      default: break;
    }
  }

  void dump(const Expr* expr, u32 depth) {
    if (!expr) return;
    line(depth) << kExprNames[static_cast<u32>(expr->kind)];
    describe(*expr);
    out_ << ": " << *expr->type << '\n';
    for (const Expr* operand : expr->operands) dump(operand, depth + 1);
  }

  void dump(const Stmt& statement, u32 depth) {
    if (statement.kind == StmtKind::Variable || statement.kind == StmtKind::Expr) {
      if (statement.variable) dump("local", *statement.variable, depth);
      dump(statement.expr, depth);
      return;
    }
    line(depth) << kStmtNames[static_cast<u32>(statement.kind)] << '\n';
    if (statement.variable) dump("local", *statement.variable, depth + 1);
    dump(statement.expr, depth + 1);
    for (const Stmt* inner : statement.body) dump(*inner, depth + 1);
    dump(statement.step, depth + 1);
    for (const Arm& arm : statement.arms) {
      for (const i64 label : arm.labels) line(depth + 1) << "case " << label << '\n';
      if (arm.is_default) line(depth + 1) << "default\n";
      if (arm.variable) dump("local", *arm.variable, depth + 1);
      dump(arm.condition, depth + 1);
      dump(*arm.body, depth + 1);
    }
  }

  Text& out_;
};

}  // namespace

void dump(const Program& program, Text& out) {
  Dumper dumper(out);
  for (const Binding& binding : program.bindings) {
    if (binding.variable) dumper.dump("resource", *binding.variable, 0);
    if (!binding.block) continue;
    out << "buffer " << binding.block->name << '\n';
    for (const Variable* member : binding.block->members) dumper.dump("uniform", *member, 1);
  }
  for (const Variable* variable : program.statics) dumper.dump("static", *variable, 0);
  for (const Function* function : program.functions) {
    if (!function->is_instance) dumper.dump(*function);
  }
  for (const Function* instance : program.instances) dumper.dump(*instance);
}

}  // namespace refract::sema
