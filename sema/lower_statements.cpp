#include "sema/lower.h"

namespace refract::sema {

namespace {

using ir::Op;

constexpr Error<1> kTooManyBranches{"too-many-branches",
                                    "more than {} branches are within each other's 'else': use a 'switch'"};

/// In the IR each `else if` is a level deeper, and passes recurse on levels.
constexpr u32 kMaxBranchDepth = 512;

u32 depth_of(const ir::Block* block) {
  u32 depth = 0;
  for (; block->owner; block = block->owner->block) ++depth;
  return depth;
}

void end_block(Lowerer& lowerer, ir::Value* value = nullptr) {
  if (!lowerer.is_terminated())
    lowerer.builder.add(Op::Yield, nullptr, value ? List<ir::Value*>(&value, 1) : List<ir::Value*>());
}

void lower_into(Lowerer& lowerer, ir::Block* block, const Stmt& body) {
  lowerer.builder.fill(block, [&]() -> ir::Value* {
    lower_statement(lowerer, body);
    return nullptr;
  });
}

ir::Value* make_var(Lowerer& lowerer, const Variable& variable, ir::Value* initial) {
  ir::Value* pointer = lowerer.builder.var(lower_type(lowerer, variable.type), variable.name, initial);
  pointer->is_min_precision = is_min_precision(variable.type);
  lowerer.slot(variable) = {pointer, true};
  return pointer;
}

/// One that is never written again is only a name for its first value.
void declare_local(Lowerer& lowerer, const Variable& variable) {
  if (variable.is_local_static) lower_local_static(lowerer, variable);
  if (variable.storage != Storage::Local || variable.is_constant) return;
  ir::Builder& builder = lowerer.builder;
  builder.loc = variable.loc;
  if (!variable.outlives_case) lowerer.slot(variable) = {};
  const u32 first_new = lowerer.module.value_count();
  ir::Value* value = variable.initializer ? lower_value(lowerer, *variable.initializer) : nullptr;
  if (value) apply_precision(lowerer, variable, value);
  if (variable.outlives_case) {
    if (value) builder.store(lowerer.slot(variable).value, value);
  } else if (variable.is_written || !value) {
    make_var(lowerer, variable, value);
  } else {
    if (!value->as<ir::Inst>() || value->id < first_new || value->name)
      value = builder.let(value, variable.name);
    value->name = variable.name;
    lowerer.slot(variable) = {value, false};
  }
}

/// A branch that a constant rules out is not reached, so it may use what no target has.
void lower_if(Lowerer& lowerer, const Stmt& statement) {
  ir::Builder& builder = lowerer.builder;
  const ir::Builder::Position after = builder.position;
  bool is_nested = false;
  u32 depth = depth_of(after.block);
  for (const Arm& arm : statement.arms) {
    if (arm.variable) declare_local(lowerer, *arm.variable);
    ir::Value* condition = arm.condition ? lower_value(lowerer, *arm.condition) : builder.boolean(true);
    if (const auto* constant = condition->as<ir::Constant>()) {
      if (constant->is_zero()) continue;
      lower_statement(lowerer, *arm.body);
      break;
    }
    builder.loc = arm.condition->loc;
    if (depth++ >= kMaxBranchDepth) {
      lowerer.diagnostics.report(builder.loc, kTooManyBranches, kMaxBranchDepth);
      lowerer.program.context.abandon();
    }
    const ir::Inst* branch = builder.add_if(condition);
    lower_into(lowerer, branch->blocks[0], *arm.body);
    if (is_nested) builder.add(statement.can_complete ? Op::Yield : Op::Unreachable, nullptr, {});
    builder.move_to_end(branch->blocks[1]);
    is_nested = true;
  }
  if (is_nested) end_block(lowerer);
  builder.position = after;
}

void lower_loop(Lowerer& lowerer, const Stmt& statement) {
  ir::Builder& builder = lowerer.builder;
  const ir::Inst* loop = builder.add_loop();
  const auto test = [&]() -> ir::Value* {
    if (statement.variable) declare_local(lowerer, *statement.variable);
    return statement.expr ? lower_value(lowerer, *statement.expr) : builder.boolean(true);
  };
  builder.fill(loop->blocks[0], [&] { return statement.tests_last ? builder.boolean(true) : test(); });
  lower_into(lowerer, loop->blocks[1], *statement.body[0]);
  builder.fill(loop->blocks[2], [&] {
    if (statement.step) lower_value(lowerer, *statement.step);
    return statement.tests_last ? test() : nullptr;
  });
}

/// Cases that fall into each other become one, in which each part runs if the selector names it or an earlier
/// part.
class SwitchLowering {
 public:
  SwitchLowering(Lowerer& lowerer, const Stmt& statement)
      : lowerer_(lowerer), builder_(lowerer.builder), statement_(statement), labels_(lowerer.arena) {}

  void lower() {
    if (statement_.variable) declare_local(lowerer_, *statement_.variable);
    selector_ = lower_value(lowerer_, *statement_.expr);
    hoist_variables();
    Vec<List<Arm>> runs(lowerer_.arena);
    bool has_default = false;
    u32 start = 0;
    for (u32 i = 0; i < statement_.arms.count(); ++i) {
      const Arm& arm = statement_.arms[i];
      has_default |= arm.is_default;
      if (arm.labels.empty() && !arm.is_default) {
        start = i + 1;
      } else if (!arm.body->can_complete || i + 1 == statement_.arms.count()) {
        runs.push(statement_.arms.subspan(start, i + 1 - start));
        start = i + 1;
      }
    }
    if (!has_default) runs.push({});
    builder_.loc = statement_.loc;
    const ir::Inst* choice = builder_.add_switch(narrow_selector(), runs.size());
    for (u32 i = 0; i < runs.size(); ++i) lower_run(runs[i], choice->blocks[i]);
  }

 private:
  void hoist_variables() {
    for (const Stmt* declaration : statement_.body) {
      const Variable& variable = *declaration->variable;
      if (variable.outlives_case && variable.storage == Storage::Local && !variable.is_constant)
        make_var(lowerer_, variable, nullptr);
    }
  }

  ir::Value* equals(i64 label) {
    return builder_.apply(Op::Equal, {selector_, lowerer_.module.integer(selector_->type, label)});
  }

  /// A switch takes 32 bits, so a wider selector becomes its label's ordinal.
  ir::Value* narrow_selector() {
    const bool is_wide = ir::size_of(selector_->type->scalar) == 8;
    ir::Value* narrow = is_wide ? builder_.int32(0) : selector_;
    for (const Arm& arm : statement_.arms) {
      for (const i64 label : arm.labels) {
        ir::Constant* constant = lowerer_.module.integer(narrow->type, is_wide ? labels_.size() + 1 : label);
        labels_[static_cast<u64>(label)] = constant;
        if (is_wide) narrow = builder_.select(equals(label), constant, narrow);
      }
    }
    return narrow;
  }

  ir::Value* names_any(List<Arm> arms, ir::Value* so_far) {
    for (const Arm& arm : arms) {
      for (const i64 label : arm.labels)
        so_far = so_far ? builder_.apply(Op::Or, {so_far, equals(label)}) : equals(label);
    }
    return so_far;
  }

  void lower_run(List<Arm> run, ir::Block* block) {
    Vec<ir::Constant*> labels(lowerer_.arena);
    block->is_default = run.empty();
    for (const Arm& arm : run) {
      block->is_default |= arm.is_default;
      for (const i64 label : arm.labels) labels.push(labels_.get(static_cast<u64>(label)));
    }
    block->labels = labels.list();
    builder_.fill(block, [&]() -> ir::Value* {
      ir::Value* has_entered = nullptr;
      for (u32 i = 0; i + 1 < run.count(); ++i) {
        has_entered = run[i].is_default ? builder_.apply(Op::Not, {names_any(run.subspan(i + 1), nullptr)})
                                        : names_any(run.subspan(i, 1), has_entered);
        builder_.if_then(has_entered, [&] { lower_statement(lowerer_, *run[i].body); });
      }
      if (!run.empty()) lower_statement(lowerer_, *run.back().body);
      if (block->last && block->last->op == Op::Break) block->last->remove();
      return nullptr;
    });
  }

  Lowerer& lowerer_;
  ir::Builder& builder_;
  const Stmt& statement_;
  ir::Value* selector_ = nullptr;
  Map<u64, ir::Constant*> labels_;
};

void lower_return(Lowerer& lowerer, const Stmt& statement) {
  ir::Value* value = statement.expr ? lower_value(lowerer, *statement.expr) : nullptr;
  if (lowerer.function->type->is(TypeKind::Void)) value = nullptr;
  if (value) apply_precision(lowerer, *lowerer.function, value);
  lowerer.builder.add_return(value);
}

}  // namespace

void lower_statement(Lowerer& lowerer, const Stmt& statement) {
  ir::Builder& builder = lowerer.builder;
  builder.loc = statement.loc;
  switch (statement.kind) {
    case StmtKind::Block:
      for (const Stmt* inner : statement.body) {
        if (!lowerer.is_terminated()) lower_statement(lowerer, *inner);
      }
      break;
    case StmtKind::Expr: lower_value(lowerer, *statement.expr); break;
    case StmtKind::Variable: declare_local(lowerer, *statement.variable); break;
    case StmtKind::If: lower_if(lowerer, statement); break;
    case StmtKind::Loop: lower_loop(lowerer, statement); break;
    case StmtKind::Switch: SwitchLowering(lowerer, statement).lower(); break;
    case StmtKind::Return: lower_return(lowerer, statement); break;
    case StmtKind::Break: builder.add(Op::Break, nullptr, {}); break;
    case StmtKind::Continue: builder.add(Op::Continue, nullptr, {}); break;
    case StmtKind::Discard: builder.add(Op::Discard, nullptr, {}); break;
    case StmtKind::Label: assert(false); break;
  }
  if (!statement.can_complete && !lowerer.is_terminated()) builder.add(Op::Unreachable, nullptr, {});
}

}  // namespace refract::sema
