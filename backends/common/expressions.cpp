#include "backends/common/literals.h"
#include "backends/common/printer.h"

namespace refract::backend {

using namespace ir;

namespace {

Precedence precedence_of_symbol(string_view symbol) {
  const bool is_doubled = symbol.size() == 2 && symbol[0] == symbol[1];
  switch (symbol[0]) {
    case '+':
    case '-': return Precedence::Sum;
    case '*':
    case '/':
    case '%': return Precedence::Product;
    case '&':
    case '|':
    case '^': return is_doubled ? Precedence::Logical : Precedence::Bitwise;
    case '<':
    case '>': return is_doubled ? Precedence::Shift : Precedence::Comparison;
    default: return Precedence::Comparison;
  }
}

Precedence precedence_of_pattern(string_view pattern) {
  u32 depth = 0;
  for (const char c : pattern) {
    if (c == '(' || c == '[' || c == '{') ++depth;
    if (c == ')' || c == ']' || c == '}') --depth;
    if (c == ' ' && depth == 0) return Precedence::Lowest;
  }
  return string_view("-!~&*").find(pattern[0]) == string_view::npos ? Precedence::Postfix : Precedence::Unary;
}

/// What an operand must bind as tightly as, unless it continues a chain from the left.
Precedence operand_context(Precedence precedence) {
  switch (precedence) {
    case Precedence::Logical: return Precedence::Comparison;
    case Precedence::Comparison: return Precedence::Sum;
    case Precedence::Sum: return Precedence::Product;
    default: return Precedence::Unary;
  }
}

/// The test that is true when this one is false, or empty. Ordering floats has none, because of NaN.
string_view opposite_test(const Inst* test) {
  if (test->op == Op::Equal) return "!=";
  if (test->op == Op::NotEqual) return "==";
  if (!is_comparison(test->op) || is_float(test->operand(0)->type->scalar)) return {};
  if (test->op == Op::Less) return ">=";
  if (test->op == Op::LessEqual) return ">";
  return test->op == Op::Greater ? "<=" : "<";
}

bool is_negative(const Constant* value) {
  const Scalar scalar = value->type->scalar;
  return value->type->is(TypeKind::Scalar) && (is_float(scalar) || is_signed(scalar)) &&
         value->bits >> (size_of(scalar) * 8 - 1);
}

bool is_bitwise(Op op) { return op == Op::And || op == Op::Or || op == Op::Xor; }

Value* yielded(const Block* block) { return block->last->operand(0); }

}  // namespace

string_view Printer::spelling_of(const Inst* inst) {
  if (inst->op == Op::Native) return inst->native->spelling;
  return inst->op == Op::If ? string_view() : spelling(inst);
}

/// The operator at the top of its text, if it is printed in place and has one.
string_view Printer::symbol_of(Value* value) {
  const auto* inst = value->as<Inst>();
  if (!inst || schedule->placement(inst) != Placement::Inline) return {};
  if (schedule->conditional(inst) == Conditional::And) return "&&";
  if (schedule->conditional(inst) == Conditional::Or) return "||";
  const string_view symbol = binary_operator(inst);
  return symbol.empty() || spelling_of(inst).empty() ? symbol : string_view();
}

Precedence Printer::precedence_of(Value* value) {
  if (const auto* number = value->as<Constant>()) {
    return !number->name && is_negative(number) ? Precedence::Unary : Precedence::Postfix;
  }
  const auto* inst = value->as<Inst>();
  if (!inst || schedule->placement(inst) != Placement::Inline) {
    const bool is_dereferenced =
        syntax.has_pointers && value->kind == ValueKind::Parameter && value->type->is(TypeKind::Pointer);
    return is_dereferenced ? Precedence::Unary : Precedence::Postfix;
  }
  if (const string_view text = spelling_of(inst); !text.empty()) return precedence_of_pattern(text);
  switch (inst->op) {
    case Op::Load: return precedence_of(inst->operand(0));
    case Op::Negate:
    case Op::Not: return Precedence::Unary;
    default: break;
  }
  if (const string_view symbol = symbol_of(value); !symbol.empty()) return precedence_of_symbol(symbol);
  const bool is_choice = inst->op == Op::If || inst->op == Op::Select;
  return is_choice && syntax.has_choice_operator ? Precedence::Choice : Precedence::Postfix;
}

void Printer::expression(Value* value, Precedence context) {
  const bool needs_parentheses = context != Precedence::Lowest && precedence_of(value) < context;
  if (needs_parentheses) out << '(';
  if (auto* number = value->as<Constant>()) {
    if (number->name) {
      out << name_of(number);
    } else {
      constant(number);
    }
  } else if (auto* inst = value->as<Inst>(); inst && schedule->placement(inst) == Placement::Inline) {
    operation(inst);
  } else {
    if (value->kind == ValueKind::Parameter && precedence_of(value) == Precedence::Unary) out << '*';
    assert(name_of(value));
    out << name_of(value);
  }
  if (needs_parentheses) out << ')';
}

void Printer::negated(Value* condition, Precedence context) {
  if (const Inst* negation = schedule->inlined(condition, Op::Not)) {
    expression(negation->operand(0), context);
    return;
  }
  auto* test = condition->as<Inst>();
  if (context < Precedence::Comparison && !symbol_of(condition).empty() && !opposite_test(test).empty()) {
    binary(test, opposite_test(test));
    return;
  }
  out << '!';
  expression(condition, Precedence::Unary);
}

void Printer::operation(Inst* inst) {
  is_in_mask_ = false;
  if (const string_view text = spelling_of(inst); !text.empty()) return pattern(inst, text);
  switch (inst->op) {
    case Op::Let:
    case Op::Load: return expression(inst->operand(0));
    case Op::Construct:
    case Op::Convert: return construct(inst);
    case Op::Extract: return part(inst, inst->operand(0)->type, nullptr, inst->immediate);
    case Op::Index: return part(inst, inst->operand(0)->type, inst->operand(1), 0);
    case Op::Access: return part(inst, inst->operand(0)->type->element, inst->operand(1), 0);
    case Op::Swizzle:
      expression(inst->operand(0), Precedence::Postfix);
      return components(inst, inst->immediate, inst->type->count);
    case Op::Select: return choice(inst->operand(0), inst->operand(1), inst->operand(2));
    case Op::If: return conditional(inst);
    case Op::Negate:
    case Op::Not:
      out << (inst->op == Op::Negate ? '-' : inst->type->scalar == Scalar::Bool ? '!' : '~');
      return expression(inst->operand(0), Precedence::Postfix);
    case Op::Store:
    case Op::StoreSwizzle: return assignment(inst);
    case Op::Call:
      out << name_of(inst->callee()) << '(';
      arguments(inst, 1);
      out << ')';
      return;
    case Op::Discard: out << "discard"; return;
    default:
      assert(!binary_operator(inst).empty() && "the target neither spells nor removes this operation");
      return binary(inst, binary_operator(inst));
  }
}

void Printer::argument(Value* value, bool is_last) {
  if (syntax.has_pointers && value->type->is(TypeKind::Pointer)) {
    if (value->kind == ValueKind::Parameter) {
      out << name_of(value);
      return;
    }
    out << '&';
  }
  const string_view symbol = syntax.has_ambiguous_less && !is_last ? symbol_of(value) : string_view();
  const bool may_open_template = symbol == "<" || symbol == "&&" || symbol == "||";
  expression(value, may_open_template ? Precedence::Sum : Precedence::Lowest);
}

void Printer::arguments(Inst* inst, u32 first) {
  for (u32 i = first; i < inst->operand_count(); ++i) {
    if (i > first) out << ", ";
    argument(inst->operand(i), i + 1 == inst->operand_count());
  }
}

void Printer::pattern(Inst* inst, string_view text) {
  bool has_operands = false;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] != '$') {
      out << text[i];
    } else if (text[++i] == 'T') {
      type(inst->type);
    } else {
      has_operands = true;
      Value* operand = inst->operand(static_cast<u32>(text[i] - '0'));
      const string_view before = text.substr(0, i - 1);
      const string_view after = text.substr(i + 1);
      if ((before.ends_with('(') || before.ends_with(", ")) &&
          (after.starts_with(')') || after.starts_with(','))) {
        argument(operand, after[0] == ')');
      } else if (before.ends_with('[') && after.starts_with(']')) {
        expression(operand);
      } else {
        const bool is_spaced = (before.empty() || before.ends_with(' ') || before.ends_with('(')) &&
                               (after.empty() || after[0] == ' ' || after[0] == ')' || after[0] == ',');
        expression(operand, is_spaced ? Precedence::Unary : Precedence::Postfix);
      }
    }
  }
  if (has_operands || text.ends_with(')') || (inst->native && inst->native->is_whole)) return;
  out << '(';
  arguments(inst);
  out << ')';
}

/// The operand, or the scalar that it repeats if the operator does that by itself.
Value* Printer::without_splat(Inst* inst, u32 side) {
  Value* operand = inst->operand(side);
  if (inst->op < Op::Add || inst->op > Op::Remainder || !operand->type->is(TypeKind::Vector)) return operand;
  if (side == 0 && without_splat(inst, 1) != inst->operand(1)) return operand;
  if (auto* vector = operand->as<Constant>(); vector && !vector->name) {
    Constant* scalar = repeated_scalar(module, vector);
    return scalar ? scalar : operand;
  }
  const Inst* splat = schedule->inlined(operand, Op::Construct);
  return splat && splat->operand_count() == 1 && splat->operand(0)->type->count == 1 ? splat->operand(0)
                                                                                     : operand;
}

/// A left operand, which needs no parentheses if it continues a chain of the same kind.
void Printer::chained(Value* value, string_view symbol, Precedence context) {
  const Precedence own = precedence_of_symbol(symbol);
  const bool is_arithmetic = own == Precedence::Sum || own == Precedence::Product;
  const bool repeats =
      (own == Precedence::Logical || own == Precedence::Bitwise) && symbol_of(value) == symbol;
  expression(value, is_arithmetic || repeats ? own : context);
}

void Printer::binary(Inst* inst, string_view symbol) {
  const Precedence context = operand_context(precedence_of_symbol(symbol));
  const u32 left = inst->op == Op::MatrixMultiply ? 1 : 0;
  is_in_mask_ = is_bitwise(inst->op);
  chained(without_splat(inst, left), symbol, context);
  out << ' ' << symbol << ' ';
  is_in_mask_ = is_bitwise(inst->op);
  expression(without_splat(inst, 1 - left), context);
  is_in_mask_ = false;
}

void Printer::conditional(Inst* branch) {
  const Conditional form = schedule->conditional(branch);
  if (form == Conditional::Choice) {
    return choice(branch->operand(0), yielded(branch->blocks[0]), yielded(branch->blocks[1]));
  }
  const string_view symbol = form == Conditional::And ? "&&" : "||";
  chained(branch->operand(0), symbol, Precedence::Comparison);
  out << ' ' << symbol << ' ';
  expression(yielded(branch->blocks[form == Conditional::And ? 0 : 1]), Precedence::Comparison);
}

void Printer::choice(Value* condition, Value* if_true, Value* if_false) {
  if (syntax.has_choice_operator) {
    expression(condition, Precedence::Logical);
    out << " ? ";
    expression(if_true, Precedence::Logical);
    out << " : ";
    expression(if_false, Precedence::Choice);
    return;
  }
  out << "select(";
  argument(if_false, false);
  out << ", ";
  argument(if_true, false);
  out << ", ";
  argument(condition, true);
  out << ')';
}

bool Printer::is_braced(const Type* built) const {
  return syntax.has_braced_aggregates && !built->is_scalar_or_vector() && !built->is_native_matrix();
}

void Printer::construct(Inst* inst) {
  type(inst->type);
  out << (is_braced(inst->type) ? '{' : '(');
  arguments(inst);
  out << (is_braced(inst->type) ? '}' : ')');
}

void Printer::constant(Constant* value) {
  constexpr u32 kScalarsPerLine = 8;
  const Type* shape = value->type;
  if (shape->is(TypeKind::Scalar)) return literal(value, is_in_mask_);
  type(shape);
  out << (is_braced(shape) ? '{' : '(');
  if (Constant* scalar = repeated_scalar(module, value)) {
    expression(scalar);
  } else if (!value->is_zero() || !(syntax.has_zero_constructor || is_braced(shape))) {
    const u32 per_line =
        shape->is(TypeKind::Array) && shape->element->is(TypeKind::Scalar) ? kScalarsPerLine : 1;
    const bool is_table = shape->is(TypeKind::Array) && shape->count > max(per_line, 2U);
    indent_ += is_table ? 1 : 0;
    for (u32 i = 0; i < shape->count; ++i) {
      if (i > 0) out << ',';
      if (is_table && i % per_line == 0) {
        out << '\n';
        line();
      } else if (i > 0) {
        out << ' ';
      }
      expression(module.part(value, i));
    }
    if (is_table) {
      --indent_;
      out << '\n';
      line();
    }
  }
  out << (is_braced(shape) ? '}' : ')');
}

void Printer::member(Value* base, u32 index) {
  expression(base, Precedence::Postfix);
  out << '.' << member_name(base->type->is(TypeKind::Pointer) ? base->type->element : base->type, index);
}

/// The part at `index`, or at `position` if that is null.
void Printer::part(const Inst* access, const Type* composite, Value* index, u32 position) {
  Value* base = access->operand(0);
  const auto* fixed = index ? index->as<Constant>() : nullptr;
  if (fixed && (!fixed->name || composite->is(TypeKind::Struct)) &&
      (fixed->bits < composite->count || (composite->count == 0 && fixed->bits <= INT32_MAX))) {
    position = static_cast<u32>(fixed->bits);
    index = nullptr;
  }
  if (composite->is(TypeKind::Struct)) return member(base, position);
  expression(base, Precedence::Postfix);
  if (!index && composite->is(TypeKind::Vector)) return components(access, position, 1);
  out << '[';
  if (index) {
    expression(index);
  } else {
    out << position;
  }
  out << ']';
}

void Printer::components(const Inst* access, u32 lanes, u32 count) {
  out << '.';
  for (u32 i = 0; i < count; ++i) out << (access->names_colors ? "rgba" : "xyzw")[lane_of(lanes, i)];
}

void Printer::assignment(Inst* store) {
  Value* target = store->operand(0);
  Value* value = store->operand(1);
  if (!schedule->is_compound(store)) {
    expression(target, store->op == Op::Store ? Precedence::Lowest : Precedence::Postfix);
    if (store->op == Op::StoreSwizzle) components(store, store->immediate, value->type->count);
    out << " = ";
    return expression(value);
  }
  auto* update = value->as<Inst>();
  const string_view symbol = binary_operator(update);
  const auto* step = update->operand(1)->as<Constant>();
  if (precedence_of_symbol(symbol) == Precedence::Sum && step && !step->name && step->bits == 1 &&
      step->type->is(TypeKind::Scalar) && is_integer(step->type->scalar)) {
    expression(target, Precedence::Postfix);
    out << symbol << symbol;
    return;
  }
  expression(target);
  out << ' ' << symbol << "= ";
  is_in_mask_ = is_bitwise(update->op);
  expression(without_splat(update, 1));
  is_in_mask_ = false;
}

}  // namespace refract::backend
