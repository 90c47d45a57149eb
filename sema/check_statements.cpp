#include "sema/check.h"
#include "sema/conversions.h"
#include "sema/nested_labels.h"
#include "support/sources.h"

namespace refract::sema {

namespace {

constexpr Error<2> kMisplaced{"misplaced-statement", "'{}' must be inside {}"};
constexpr Error<1> kBadSelector{"bad-selector", "a switch needs an integer, not '{}'"};
constexpr Error<1> kDuplicateCase{"duplicate-case", "this switch already has {}"};
constexpr Error<2> kMissingValue{"missing-return-value", "'{}' must return a '{}'"};
constexpr Error<1> kUnwantedValue{"unwanted-return-value", "'{}' returns void, so it cannot return a value"};
constexpr Error<1> kMissingReturn{"missing-return", "'{}' reaches its end without returning a value"};
constexpr Warning<1> kMayNotReturn{"may-not-return", "'{}' may reach its end without returning a value"};

constexpr Warning<> kAssignmentAsCondition{
    "parentheses", "this condition assigns: compare with '==', or add parentheses to say that it is meant"};
constexpr Warning<1> kUnusedComparison{"unused-comparison", "the result of '{}' is not used"};

/// Whether anything jumps out of a loop or a switch.
struct Exits {
  bool has_break = false;
  bool has_continue = false;
};

/// The labels of a switch, so far.
struct Labels {
  const Type* selector;
  Set<u64> seen;
  bool has_default = false;
};

bool is_always_true(const Expr* condition) {
  while (condition && condition->kind == ExprKind::Convert) condition = condition->operands[0];
  return !condition || (condition->kind == ExprKind::Literal && condition->integer != 0);
}

class BodyChecker {
 public:
  explicit BodyChecker(Checker& checker) : checker_(checker), function_(*checker.at.function) {}

  Stmt* check(const ast::BlockStmt& syntax) {
    Vec<Stmt*> body(checker_.arena);
    for (const ast::Stmt* statement : syntax.body) add(*statement, body);
    Stmt* block = make_block(body, syntax.loc);
    if (block->can_complete && !function_.type->is(TypeKind::Void) && !function_.type->is_unknown()) {
      if (has_return_) {
        checker_.report(syntax.closing_brace, kMayNotReturn, function_.name);
      } else {
        checker_.report(syntax.closing_brace, kMissingReturn, function_.name);
      }
    }
    return block;
  }

 private:
  Stmt* make(StmtKind kind, Loc loc) { return checker_.arena.make<Stmt>(Stmt{.kind = kind, .loc = loc}); }

  Stmt* make_block(const Vec<Stmt*>& body, Loc loc) {
    Stmt* block = make(StmtKind::Block, loc);
    block->body = body.list();
    for (const Stmt* statement : body) {
      block->can_complete = (block->can_complete || statement->holds_label) && statement->can_complete;
      block->holds_label |= statement->holds_label;
    }
    return block;
  }

  void enter_scope() { checker_.at.scope = make_scope(checker_, checker_.at.scope); }
  void leave_scope() { checker_.at.scope = checker_.at.scope->parent; }

  static List<const ast::Stmt*> contents(const ast::Stmt* const& syntax) {
    return syntax->kind == ast::StmtKind::Block ? syntax->as<ast::BlockStmt>().body
                                                : List<const ast::Stmt*>(&syntax, 1);
  }

  Stmt* check_nested(const ast::Stmt* syntax) {
    enter_scope();
    Vec<Stmt*> body(checker_.arena);
    for (const ast::Stmt* statement : contents(syntax)) add(*statement, body);
    leave_scope();
    return make_block(body, syntax->loc);
  }

  void add_declaration(const ast::Decl& syntax, Vec<Stmt*>& body) {
    Vec<Variable*> locals(checker_.arena);
    check_decl(checker_, syntax, &locals);
    for (Variable* local : locals) body.push(make(StmtKind::Variable, local->loc))->variable = local;
  }

  /// Sets `variable` if the condition declares one.
  Expr* check_condition(const ast::Condition& syntax, Variable*& variable) {
    if (const ast::Expr* test = syntax.expr; test && test->kind == ast::ExprKind::Assign &&
                                             !test->is_parenthesized &&
                                             !test->as<ast::AssignExpr>().is_compound)
      checker_.report(test->loc, kAssignmentAsCondition);
    if (!syntax.variable) return syntax.expr ? check_value(checker_, *syntax.expr) : nullptr;
    Vec<Variable*> locals(checker_.arena);
    check_decl(checker_, *syntax.variable, &locals);
    if (locals.empty()) return checker_.invalid(syntax.variable->loc);
    variable = locals[0];
    return decay(checker_, refer_to(checker_, variable, variable->loc));
  }

  Stmt* check_if(const ast::IfStmt& syntax) {
    Scope* outer = checker_.at.scope;
    Stmt* statement = make(StmtKind::If, syntax.loc);
    Vec<Arm> arms(checker_.arena);
    for (const ast::IfArm& written : syntax.arms) {
      if (written.condition.variable) enter_scope();
      Arm arm;
      arm.condition = to_condition(checker_, check_condition(written.condition, arm.variable));
      arm.body = check_nested(written.body);
      arms.push(arm);
    }
    if (syntax.otherwise) arms.push({.body = check_nested(syntax.otherwise)});
    checker_.at.scope = outer;
    statement->arms = arms.list();
    statement->can_complete = !syntax.otherwise;
    for (const Arm& arm : arms) {
      statement->can_complete |= arm.body->can_complete;
      statement->holds_label |= arm.body->holds_label;
    }
    return statement;
  }

  void add_loop(const ast::LoopStmt& syntax, Vec<Stmt*>& body) {
    Scope* outer = checker_.at.scope;
    enter_scope();
    if (syntax.init) add(*syntax.init, body);
    if (!checker_.language.at_least(HlslVersion::V2021)) leak_variables(outer);
    Stmt* loop = make(StmtKind::Loop, syntax.loc);
    loop->tests_last = syntax.tests_last;
    if (Expr* condition = check_condition(syntax.condition, loop->variable))
      loop->expr = to_condition(checker_, condition);
    if (syntax.step) loop->step = concretize(checker_, check_expr(checker_, *syntax.step));

    Exits exits;
    Exits* const enclosing[] = {breakable_, continuable_};
    breakable_ = continuable_ = &exits;
    Stmt* const inner = check_nested(syntax.body);
    breakable_ = enclosing[0];
    continuable_ = enclosing[1];
    checker_.at.scope = outer;

    loop->body = checker_.arena.copy<Stmt*>({inner});
    loop->holds_label = inner->holds_label;
    const bool reaches_test = !syntax.tests_last || inner->can_complete || exits.has_continue;
    loop->can_complete = exits.has_break || (reaches_test && !is_always_true(loop->expr));
    body.push(loop);
  }

  /// Before HLSL 2021, a loop's variables last until the end of the enclosing block.
  void leak_variables(Scope* outer) {
    for (const Symbol* symbol = checker_.at.scope->latest; symbol; symbol = symbol->earlier) {
      Symbol leaked = *symbol;
      leaked.may_be_redeclared = true;
      if (leaked.kind == SymbolKind::Variable) {
        leaked.variable->scope = outer;
        leaked.variable->case_number = outer->case_number;
      }
      declare(checker_, outer, leaked);
    }
  }

  Expr* check_selector(const ast::SwitchStmt& syntax, Variable*& variable) {
    Expr* selector = concretize(checker_, check_condition(syntax.selector, variable));
    const Type* type = selector->type;
    if (type->is_unknown()) return selector;
    if (!type->is_numeric() || type->components() > 1)
      return checker_.fail(selector->loc, kBadSelector, type);
    const bool is_32_or_64 = type->scalar >= Scalar::Int && type->scalar <= Scalar::Uint64;
    return convert(checker_, selector, checker_.types.scalar(is_32_or_64 ? type->scalar : Scalar::Int));
  }

  void add_label(const ast::CaseStmt& syntax, Arm& arm, Vec<i64>& labels) {
    if (!syntax.value) {
      if (switch_->has_default) checker_.report(syntax.loc, kDuplicateCase, "a default");
      arm.is_default = switch_->has_default = true;
      return;
    }
    i64 value = 0;
    if (switch_->selector->is_unknown() ||
        !evaluate_integer(checker_,
                          convert(checker_, check_value(checker_, *syntax.value), switch_->selector),
                          "a case", value))
      return;
    if (!switch_->seen.add(static_cast<u64>(value)))
      checker_.report(syntax.loc, kDuplicateCase, format(checker_.arena, "a case {}", value));
    labels.push(value);
  }

  void add_nested_label(const ast::CaseStmt& syntax, Vec<Stmt*>& body) {
    if (!switch_) {
      checker_.report(syntax.loc, kMisplaced, syntax.value ? "case" : "default", "a switch");
      return;
    }
    Arm arm;
    Vec<i64> labels(checker_.arena);
    add_label(syntax, arm, labels);
    arm.labels = labels.list();
    Stmt* label = body.push(make(StmtKind::Label, syntax.loc));
    label->arms = checker_.arena.copy<Arm>({arm});
    label->holds_label = true;
  }

  /// Adds `statements` to `items`, without the braces of any block that has a label inside.
  static bool open_labelled_blocks(List<const ast::Stmt*> statements, Vec<const ast::Stmt*>& items) {
    bool has_label = false;
    for (const ast::Stmt* statement : statements) {
      const u32 start = items.size();
      const bool is_opened =
          statement->kind == ast::StmtKind::Block && open_labelled_blocks(contents(statement), items);
      has_label |= is_opened || statement->kind == ast::StmtKind::Case;
      if (is_opened) continue;
      items.truncate(start);
      items.push(statement);
    }
    return has_label;
  }

  Stmt* check_switch(const ast::SwitchStmt& syntax) {
    Stmt* statement = make(StmtKind::Switch, syntax.loc);
    enter_scope();
    statement->expr = check_selector(syntax, statement->variable);
    enter_scope();
    Exits exits;
    Exits* const enclosing = breakable_;
    breakable_ = &exits;
    Labels all{statement->expr->type, Set<u64>(checker_.arena)};
    Labels* const enclosing_switch = switch_;
    switch_ = &all;
    bool has_nested_label = false;
    Vec<Stmt*> declarations(checker_.arena);
    Vec<Arm> arms(checker_.arena);
    Vec<const ast::Stmt*> items(checker_.arena);
    open_labelled_blocks(contents(syntax.body), items);
    for (u32 i = 0; i < items.size(); ++checker_.at.scope->case_number) {
      Arm arm;
      Vec<i64> labels(checker_.arena);
      Vec<Stmt*> body(checker_.arena);
      const auto is_label = [&] { return items[i]->kind == ast::StmtKind::Case; };
      for (; i < items.size() && is_label(); ++i) add_label(items[i]->as<ast::CaseStmt>(), arm, labels);
      for (; i < items.size() && !is_label(); ++i) add(*items[i], body);
      arm.labels = labels.list();
      arm.body = make_block(body, syntax.loc);
      has_nested_label |= arm.body->holds_label;
      for (Stmt* inner : body) {
        if (inner->kind == StmtKind::Variable) declarations.push(inner);
      }
      arms.push(arm);
    }
    breakable_ = enclosing;
    switch_ = enclosing_switch;
    leave_scope();
    leave_scope();
    statement->arms = arms.list();
    statement->can_complete = exits.has_break || !all.has_default || arms.back().body->can_complete;
    statement->body = declarations.list();
    return has_nested_label ? lift_nested_labels(checker_, *statement) : statement;
  }

  Stmt* check_return(const ast::ReturnStmt& syntax) {
    Stmt* statement = make(StmtKind::Return, syntax.loc);
    statement->can_complete = false;
    has_return_ = true;
    const Type* type = function_.type;
    if (!syntax.value) {
      if (!type->is(TypeKind::Void) && !type->is_unknown())
        checker_.report(syntax.loc, kMissingValue, function_.name, type);
    } else if (type->is(TypeKind::Void)) {
      statement->expr = check_expr(checker_, *syntax.value);
      if (statement->expr->type->kind > TypeKind::Void)
        checker_.report(syntax.loc, kUnwantedValue, function_.name);
    } else {
      statement->expr = check_initializer(checker_, *syntax.value, type);
    }
    return statement;
  }

  Stmt* check_effect(const ast::ExprStmt& syntax) {
    Stmt* statement = make(StmtKind::Expr, syntax.loc);
    const Expr* expr = statement->expr = concretize(checker_, check_expr(checker_, *syntax.expr));
    // A macro that stands for an assertion may leave just its test.
    if (expr->kind == ExprKind::Binary &&
        (expr->binary == ast::BinaryOp::Equal || expr->binary == ast::BinaryOp::NotEqual) &&
        !syntax.expr->is_parenthesized && !Sources::is_in_macro(expr->loc))
      checker_.report(expr->loc, kUnusedComparison, spelling(expr->binary));
    return statement;
  }

  Stmt* check_jump(StmtKind kind, Loc loc) {
    const bool is_break = kind == StmtKind::Break;
    if (Exits* exits = is_break ? breakable_ : continuable_) {
      (is_break ? exits->has_break : exits->has_continue) = true;
    } else {
      checker_.report(loc, kMisplaced, is_break ? "break" : "continue",
                      is_break ? "a loop or a switch" : "a loop");
    }
    Stmt* statement = make(kind, loc);
    statement->can_complete = false;
    return statement;
  }

  void add(const ast::Stmt& syntax, Vec<Stmt*>& body) {
    using Kind = ast::StmtKind;
    checker_.program.context.latest_loc = syntax.loc;
    check_attributes(checker_, syntax.attributes);
    switch (syntax.kind) {
      case Kind::Empty: break;
      case Kind::Block: body.push(check_nested(&syntax)); break;
      case Kind::Expr: body.push(check_effect(syntax.as<ast::ExprStmt>())); break;
      case Kind::Decl: add_declaration(*syntax.as<ast::DeclStmt>().decl, body); break;
      case Kind::If: body.push(check_if(syntax.as<ast::IfStmt>())); break;
      case Kind::Loop: add_loop(syntax.as<ast::LoopStmt>(), body); break;
      case Kind::Switch: body.push(check_switch(syntax.as<ast::SwitchStmt>())); break;
      case Kind::Case: add_nested_label(syntax.as<ast::CaseStmt>(), body); break;
      case Kind::Return: body.push(check_return(syntax.as<ast::ReturnStmt>())); break;
      case Kind::Break: body.push(check_jump(StmtKind::Break, syntax.loc)); break;
      case Kind::Continue: body.push(check_jump(StmtKind::Continue, syntax.loc)); break;
      case Kind::Discard:
        body.push(make(StmtKind::Discard, syntax.loc));
        has_return_ = true;  // A function that only discards has no value worth returning.
        break;
    }
  }

  Checker& checker_;
  const Function& function_;
  Exits* breakable_ = nullptr;
  Exits* continuable_ = nullptr;
  Labels* switch_ = nullptr;
  bool has_return_ = false;
};

}  // namespace

Stmt* check_function_block(Checker& checker, const ast::BlockStmt& syntax) {
  return BodyChecker(checker).check(syntax);
}

}  // namespace refract::sema
