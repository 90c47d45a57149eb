#include "sema/nested_labels.h"

#include "sema/check.h"

namespace refract::sema {

namespace {

constexpr Error<1> kJumpPastCondition{"jump-past-condition",
                                      "a 'case' label jumps past the condition that declares '{}'"};

class LabelLifter {
 public:
  LabelLifter(Checker& checker, Loc loc) : checker_(checker), loc_(loc) {
    sought_ =
        make_variable(checker, {.name = checker.name("sought"), .loc = loc, .type = uint_}, Storage::Local);
    sought_->is_written = true;
  }

  Stmt* lift(const Stmt& choice) {
    Vec<Stmt*> flat(arena_);
    for (const Arm& arm : choice.arms) {
      flat.push(make({.kind = StmtKind::Label, .holds_label = true, .arms = {&arm, 1}}));
      flat.append(arm.body->body);
    }
    const Arm all{.is_default = true, .body = rewrite_sequence(flat.list())};
    sought_->initializer = number(finders_.size() + 1);
    Stmt* whole = block({make({.kind = StmtKind::Variable, .variable = sought_}),
                         make({.kind = StmtKind::Switch,
                               .expr = choice.expr,
                               .variable = choice.variable,
                               .arms = finders_.list()}),
                         make({.kind = StmtKind::Switch,
                               .expr = number(0),
                               .body = declarations_.list(),
                               .arms = arena_.copy<Arm>({all})})});
    whole->can_complete = choice.can_complete;
    return whole;
  }

 private:
  Stmt* make(const Stmt& statement) const {
    Stmt* made = arena_.make<Stmt>(statement);
    made->loc = loc_;
    return made;
  }

  Stmt* block(List<Stmt*> body) const { return make({.body = arena_.copy(body)}); }
  Expr* number(u32 value) const { return checker_.integer(uint_, value, loc_); }

  Stmt* only_if(Expr* condition, Stmt* body) const {
    return make({.kind = StmtKind::If, .arms = arena_.copy<Arm>({{.condition = condition, .body = body}})});
  }

  Expr* compare_sought(ast::BinaryOp op, u32 label) const {
    Expr* test = checker_.make(ExprKind::Binary, checker_.types.scalar(Scalar::Bool), loc_,
                               {refer_to(checker_, sought_, loc_), number(label)});
    test->binary = op;
    return test;
  }

  Expr* has_arrived() const { return compare_sought(ast::BinaryOp::Equal, 0); }
  /// True on arrival too.
  Expr* seeks_no_later_label() const { return compare_sought(ast::BinaryOp::LessEqual, finders_.size()); }

  Stmt* seek(u32 label) const {
    Expr* assignment =
        checker_.make(ExprKind::Assign, uint_, loc_, {refer_to(checker_, sought_, loc_), number(label)});
    assignment->has_side_effects = true;
    return make({.kind = StmtKind::Expr, .expr = assignment});
  }

  /// For the branch or loop whose labels were the last to be numbered.
  Expr* rewrite_condition(Expr* condition, const Variable* declared) const {
    if (declared) checker_.report(declared->loc, kJumpPastCondition, declared->name);
    if (!condition) return nullptr;
    return checker_.make(ExprKind::Conditional, condition->type, condition->loc,
                         {has_arrived(), condition, seeks_no_later_label()});
  }

  Stmt* rewrite_sequence(List<Stmt*> statements) {
    Vec<Stmt*> body(arena_);
    for (u32 i = 0; i < statements.count();) {
      const u32 start = i;
      for (; i < statements.count() && !statements[i]->holds_label; ++i) {
        if (statements[i]->kind == StmtKind::Variable)
          declarations_.push(statements[i])->variable->outlives_case = true;
      }
      body.push(i > start ? only_if(has_arrived(), block(statements.subspan(start, i - start)))
                          : rewrite(*statements[i++]));
    }
    return block(body.list());
  }

  Stmt* rewrite(const Stmt& holder) {
    if (holder.kind == StmtKind::Block) return rewrite_sequence(holder.body);
    if (holder.kind == StmtKind::Label) {
      const u32 label = finders_.size() + 1;
      finders_.push(holder.arms[0]).body = block({seek(label), make({.kind = StmtKind::Break})});
      finders_.back().body->can_complete = false;
      return only_if(compare_sought(ast::BinaryOp::Equal, label), seek(0));
    }
    Stmt* rewritten = arena_.make<Stmt>(holder);
    rewritten->can_complete = true;
    if (holder.kind == StmtKind::Loop) {
      rewritten->body = arena_.copy<Stmt*>({rewrite(*holder.body[0])});
      if (!holder.tests_last) rewritten->expr = rewrite_condition(holder.expr, holder.variable);
      return only_if(seeks_no_later_label(), rewritten);
    }
    const std::span<Arm> arms = arena_.copy(holder.arms);
    for (Arm& arm : arms) {
      arm.body = rewrite(*arm.body);
      arm.condition = rewrite_condition(arm.condition, arm.variable);
    }
    rewritten->arms = arms;
    return rewritten;
  }

  Checker& checker_;
  Loc loc_;
  Arena& arena_ = checker_.arena;
  const Type* uint_ = checker_.types.scalar(Scalar::Uint);
  Variable* sought_ = nullptr;
  Vec<Arm> finders_{arena_};
  Vec<Stmt*> declarations_{arena_};
};

}  // namespace

Stmt* lift_nested_labels(Checker& checker, const Stmt& choice) {
  return LabelLifter(checker, choice.loc).lift(choice);
}

}  // namespace refract::sema
