#pragma once

#include "sema/tree.h"

namespace refract::ir {
struct Constant;
}

namespace refract::sema {

struct Lowerer;

/// An argument passed by reference: whatever `callee` has done to it, `argument` has too.
struct Alias {
  Variable* argument;
  Variable* callee;
};

/// Where in the program checking has got to. An instantiation sets it aside.
struct Position {
  Scope* scope = nullptr;
  Function* function = nullptr;
  UniformBlock* block = nullptr;
  Vec<Variable*>* statics_read = nullptr;
  bool is_unevaluated = false;  // Within `sizeof` or `decltype`.
};

/// The state that the `check_*` functions share.
struct Checker {
  explicit Checker(Program& checked);

  Program& program;
  Arena& arena;
  Types& types;
  const Language& language;
  Diagnostics* diagnostics;  // Swapped for a scratch one while a template is only being tried.
  Scope* global_scope;
  Position at;
  UniformBlock* loose_globals = nullptr;
  Vec<Function*> pending_methods;
  Vec<Function*> pending_instances;
  Vec<Alias> aliases;
  /// By scope, and by a hash of the name and the parameters' types, so that many overloads cost no more than
  /// few.
  Map<Pair<const Scope*, u64>, Function*> signatures;
  Map<const ast::TemplateDecl*, u32> horizons{arena};
  u32 declaration_count = 0;    // At namespace scope, so far.
  u32 instantiation_depth = 0;  // Of functions.
  u32 struct_depth = 0;
  u32 nesting = 0;  // Of the expressions and argument lists being checked, across instances.
  u32 instance_count = 0;
  Lowerer* evaluator = nullptr;

  bool is_in_instance() const { return instantiation_depth + struct_depth > 0; }
  Name name(string_view text) const { return program.context.names.intern(text); }
  string_view spell(const Type* type) const;

  /// Types may be arguments.
  template <typename Kind, typename... Args>
  Diagnostic& report(Loc loc, const Kind& kind, const Args&... args) {
    return diagnostics->report(loc, kind, printable(args)...);
  }
  /// Reports, and gives an expression that later checks stay quiet about.
  template <typename Kind, typename... Args>
  Expr* fail(Loc loc, const Kind& kind, const Args&... args) {
    report(loc, kind, args...);
    return invalid(loc);
  }

  /// It is constant if its operands all are, and has side effects if any has; callers correct that.
  Expr* make(ExprKind kind, const Type* type, Loc loc, List<Expr*> operands = {});
  Expr* invalid(Loc loc) { return make(ExprKind::Invalid, types.unknown(), loc); }
  /// Real HLSL that no target can express: an error only if it is lowered. `what` ends the
  /// sentence "no target can express ...", and may go on to name the way out.
  Expr* unsupported(Loc loc, string_view what, const Type* type = nullptr);
  Expr* integer(const Type* type, i64 value, Loc loc);

 private:
  string_view printable(const Type* type) const { return spell(type); }
  template <typename T>
  static const T& printable(const T& value) {
    return value;
  }
};

/// The first of these whose type is unknown, which is then the result of whatever they are operands of.
Expr* first_unknown(List<Expr*> operands);

/// Records that `place` is written. If it cannot be, reports why and gives false.
bool require_writable(Checker& checker, Expr* place);
/// The same for an atomic's destination, which must be in a buffer, a texture or `groupshared`.
bool require_atomic_target(Checker& checker, Expr* place);
/// The variable that `place` is part of, or null, as for an element of a buffer.
Variable* root_variable(const Expr* place);

/// Null unless `expr` is constant.
ir::Constant* evaluate(Checker& checker, const Expr* expr);
/// As in a structured buffer.
u32 size_in_bytes(Checker& checker, const Type* type);
/// A constant scalar as one `Literal`; anything else unchanged.
Expr* fold_literal(Checker& checker, Expr* expr);
/// If `expr` is no integer constant, reports that `what` must be, and gives false.
bool evaluate_integer(Checker& checker, Expr* expr, string_view what, i64& value);

}  // namespace refract::sema
