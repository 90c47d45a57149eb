#include "sema/conversions.h"
#include "sema/intrinsic_calls.h"
#include "sema/intrinsic_table.h"
#include "sema/intrinsics.h"

namespace refract::sema {

namespace {

using Role = Formal::Role;

/// The types that one call gives a signature. `result` is null if the arguments do not fit.
struct Match {
  const Intrinsic* form = nullptr;
  const Type* result = nullptr;
  const Type* parameters[Signature::kMaxParameters] = {};
};

List<Intrinsic> forms_of(const Intrinsic& first) {
  const List<Intrinsic> table = all_intrinsics();
  const Intrinsic* end = &first;
  while (end != table.data() + table.size() && end->name == first.name) ++end;
  return {&first, end};
}

/// Makes `scalar` one of `allowed`; false if it cannot become one.
bool fit_scalar(Scalars allowed, Scalar& scalar) {
  if (is_literal(scalar) && allowed == Scalars::Double) scalar = Scalar::Double;
  if (is_literal(scalar) && allowed == Scalars::Bits16)
    scalar = is_float(scalar) ? Scalar::Float16 : Scalar::Int16;
  scalar = concrete(scalar);
  if (scalar == Scalar::Bool && (allowed == Scalars::Numeric || allowed == Scalars::Bits32))
    scalar = Scalar::Int;

  const bool is_atomic_integer = scalar >= Scalar::Int && scalar <= Scalar::Uint64;
  const bool is_atomic_float = scalar == Scalar::Float || scalar == Scalar::Half;
  switch (allowed) {
    case Scalars::Any:
    case Scalars::Numeric: return true;
    case Scalars::Integer:
      if (!is_integer(scalar)) scalar = Scalar::Int;
      return true;
    case Scalars::Float:
    case Scalars::FloatOrDouble:
      if (!is_float(scalar) || (scalar == Scalar::Double && allowed == Scalars::Float))
        scalar = Scalar::Float;
      return true;
    case Scalars::Double: return scalar == Scalar::Double;
    case Scalars::Bits16: return ir::size_of(lowered(scalar)) == 2;
    case Scalars::Bits32: return ir::size_of(lowered(scalar)) == 4;
    case Scalars::AtomicInteger: return is_atomic_integer;
    case Scalars::AtomicIntegerOrFloat: return is_atomic_integer || is_atomic_float;
    case Scalars::AtomicFloat: return is_atomic_float;
  }
  return false;
}

/// The scalar that the `T` inputs meet in. An atomic's destination decides it alone.
Scalar agreed_scalar(const Signature& signature, List<Expr*> arguments) {
  Scalar scalar = Scalar::Bool;
  Scalar literal = Scalar::Int;  // What holds them, if they are all integer literals.
  bool is_first = true;
  for (u32 i = 0; i < signature.count; ++i) {
    const Formal& formal = signature.parameters[i];
    if (formal.role == Role::AtomicTarget) return arguments[i]->type->scalar;
    if (formal.has_own_scalar || formal.role != Role::In) continue;
    scalar = is_first ? arguments[i]->type->scalar : common_scalar(scalar, arguments[i]->type->scalar);
    is_first = false;
    literal = max(literal, default_scalar(arguments[i]));
  }
  return scalar == Scalar::LiteralInt && literal != Scalar::Int ? literal : scalar;
}

/// The shape that the arguments without a width meet in; null if there is none that `form` takes.
const Type* agreed_shape(Types& types, const Intrinsic& form, List<Expr*> arguments) {
  const Type* shape = nullptr;
  for (u32 i = 0; i < form.signature.count; ++i) {
    const Formal& formal = form.signature.parameters[i];
    if (formal.width != 0) continue;
    shape = shape ? common_shape(types, shape, arguments[i]->type) : arguments[i]->type;
    if (!shape) return nullptr;
  }
  if (!shape) return types.scalar(Scalar::Bool);

  const bool is_matrix = shape->is(TypeKind::Matrix);
  switch (form.shapes) {
    case Shapes::Vectors:
      if (!is_matrix) return shape;
      return shape->rows == 1 || shape->columns == 1 ? types.vector(shape->scalar, shape->components())
                                                     : nullptr;
    case Shapes::WordPairs: return !is_matrix && shape->columns % 2 == 0 ? shape : nullptr;
    case Shapes::Square: {
      const u32 side = min(shape->rows, shape->columns);
      return is_matrix || shape->columns == 1 ? types.matrix(shape->scalar, side, side) : nullptr;
    }
    case Shapes::Transposed: return types.matrix(shape->scalar, shape->rows, shape->columns);
    default: return shape;
  }
}

/// `mul`: a vector is a row on the left and a column on the right, and the longer inner side is cut.
void match_product(Types& types, Scalar scalar, const Type* left, const Type* right, Match& match) {
  const bool is_left_matrix = left->is(TypeKind::Matrix);
  const bool is_right_matrix = right->is(TypeKind::Matrix);
  const u32 right_inner = is_right_matrix ? right->rows : right->columns;
  const bool scales_right = left->is(TypeKind::Scalar) || (left->components() == 1 && right_inner != 1);
  const bool scales_left = right->is(TypeKind::Scalar) || (right->components() == 1 && left->columns != 1);
  if (scales_right || scales_left) {
    match.result = types.with_scalar(scales_right ? right : left, scalar);
    match.parameters[0] = scales_right ? types.scalar(scalar) : match.result;
    match.parameters[1] = scales_right ? match.result : types.scalar(scalar);
    return;
  }
  const u32 inner = min(u32{left->columns}, right_inner);
  match.parameters[0] = types.numeric(left->kind, scalar, left->rows, inner);
  match.parameters[1] =
      is_right_matrix ? types.matrix(scalar, inner, right->columns) : types.vector(scalar, inner);
  match.result = is_left_matrix && is_right_matrix ? types.matrix(scalar, left->rows, right->columns)
                 : is_left_matrix                  ? types.vector(scalar, left->rows)
                 : is_right_matrix                 ? types.vector(scalar, right->columns)
                                                   : types.scalar(scalar);
}

bool can_pass(Checker& checker, Role role, const Type* argument, const Type* parameter) {
  if (role == Role::AtomicTarget) return argument->components() == 1 && !argument->is(TypeKind::Matrix);
  return (role == Role::Out ? conversion_cost(checker, parameter, argument)
                            : conversion_cost(checker, argument, parameter)) != kImpossible;
}

Match match_form(Checker& checker, const Intrinsic& form, List<Expr*> arguments) {
  Types& types = checker.types;
  const Signature& signature = form.signature;
  Match match{&form};
  if (form.op == ir::Op::Select && arguments[1]->type->is_sampler() &&
      arguments[1]->type == arguments[2]->type && arguments[0]->type->is_numeric()) {
    return {&form, arguments[1]->type, {types.scalar(Scalar::Bool), arguments[1]->type, arguments[1]->type}};
  }
  for (const Expr* argument : arguments) {
    if (!argument->type->is_numeric()) return {};
  }
  Scalar scalar = agreed_scalar(signature, arguments);
  if (!fit_scalar(form.scalars, scalar)) return {};
  if (form.shapes == Shapes::Product) {
    match_product(types, scalar, arguments[0]->type, arguments[1]->type, match);
    return match;
  }
  const Type* shape = agreed_shape(types, form, arguments);
  if (!shape) return {};

  const auto type_of = [&](const Formal& formal) {
    if (formal.role == Role::Void) return types.void_type();
    if (formal.letter == 'p' || formal.letter == 'q') {
      return types.twin(types.scalar(Scalar::Uint),
                        checker.name(formal.letter == 'p' ? "int8_t4_packed" : "uint8_t4_packed"));
    }
    const Scalar own = formal.has_own_scalar ? formal.scalar : scalar;
    return formal.width ? types.scalar_or_vector(own, formal.width) : types.with_scalar(shape, own);
  };
  for (u32 i = 0; i < signature.count; ++i) {
    match.parameters[i] = type_of(signature.parameters[i]);
    if (!can_pass(checker, signature.parameters[i].role, arguments[i]->type, match.parameters[i])) return {};
  }
  match.result = form.shapes == Shapes::Transposed ? types.matrix(scalar, shape->columns, shape->rows)
                                                   : type_of(signature.result);
  return match;
}

Match match_call(Checker& checker, const Intrinsic& intrinsic, List<Expr*> arguments) {
  for (const Intrinsic& form : forms_of(intrinsic)) {
    if (form.signature.count == arguments.size()) return match_form(checker, form, arguments);
  }
  return {};
}

string_view describe(Scalars scalars) {
  switch (scalars) {
    case Scalars::Any:
    case Scalars::Numeric: return "numbers";
    case Scalars::Integer: return "integers";
    case Scalars::Float:
    case Scalars::FloatOrDouble: return "floating-point numbers";
    case Scalars::Double: return "doubles";
    case Scalars::Bits16: return "16-bit numbers";
    case Scalars::Bits32: return "32-bit numbers";
    case Scalars::AtomicInteger: return "32- or 64-bit integers";
    case Scalars::AtomicIntegerOrFloat: return "floats, or 32- or 64-bit integers";
    case Scalars::AtomicFloat: return "floats";
  }
  return {};
}

/// As in "'frexp' takes (T<N>, out T<N>), where T stands for floating-point numbers".
string_view describe(Checker& checker, const Intrinsic& form) {
  Text text(checker.arena);
  text << '\'' << form.name << "' takes (";
  bool is_generic = false;
  for (const Formal& formal : form.signature.formals()) {
    if (&formal != form.signature.parameters) text << ", ";
    text << (formal.role == Role::Out ? "out " : formal.role == Role::AtomicTarget ? "inout " : "");
    text << (formal.has_own_scalar ? checker.spell(checker.types.scalar(formal.scalar)) : "T");
    if (formal.width > 1) text << u32{formal.width};
    if (formal.width == 0) text << (form.shapes == Shapes::Square ? "<N,N>" : "<N>");
    is_generic |= !formal.has_own_scalar;
  }
  text << ')';
  if (is_generic) text << ", where T stands for " << describe(form.scalars);
  return text.view();
}

/// The call keeps only the arguments that do something.
Expr* check_printf(Checker& checker, const Intrinsic& intrinsic, Loc loc, List<Expr*> arguments) {
  Vec<Expr*> kept(checker.arena, arguments);
  kept.remove_if([](const Expr* argument) { return !argument->has_side_effects; });
  Expr* call = checker.make(ExprKind::Intrinsic, checker.types.void_type(), loc, kept.list());
  call->intrinsic = &intrinsic;
  call->is_constant = false;
  call->has_side_effects = true;
  return call;
}

}  // namespace

const Intrinsic* find_intrinsic(string_view name) {
  for (const Intrinsic& intrinsic : all_intrinsics()) {
    if (intrinsic.name == name) return &intrinsic;
  }
  return nullptr;
}

string_view name_of(const Intrinsic& intrinsic) { return intrinsic.name; }

void suggest_intrinsics(Suggestion& suggestion) {
  for (const Intrinsic& intrinsic : all_intrinsics()) {
    if (!intrinsic.refusal) suggestion.consider(intrinsic.name);
  }
}

bool intrinsic_accepts(Checker& checker, const Intrinsic& intrinsic, List<Expr*> arguments) {
  return !intrinsic.refusal && match_call(checker, intrinsic, arguments).result != nullptr;
}

Expr* check_intrinsic(Checker& checker, const Intrinsic& intrinsic, Loc loc, List<Expr*> arguments) {
  if (intrinsic.refusal) return checker.unsupported(loc, intrinsic.refusal);
  if (intrinsic.name == "printf") return check_printf(checker, intrinsic, loc, arguments);
  const Match match = match_call(checker, intrinsic, arguments);
  if (!match.result) {
    Diagnostic& error = report_no_matching_form(checker, loc, intrinsic.name, arguments);
    for (const Intrinsic& form : forms_of(intrinsic)) error.note({}, "{}", describe(checker, form));
    return checker.invalid(loc);
  }

  Expr* operands[Signature::kMaxParameters];
  bool writes = false;
  for (u32 i = 0; i < arguments.count(); ++i) {
    const Role role = match.form->signature.parameters[i].role;
    operands[i] = role == Role::In ? convert(checker, arguments[i], match.parameters[i]) : arguments[i];
    if (role == Role::In) continue;
    writes = true;
    const bool is_valid = role == Role::Out ? check_output(checker, match.parameters[i], arguments[i])
                                            : require_atomic_target(checker, arguments[i]);
    if (!is_valid) return checker.invalid(loc);
  }
  const List<Expr*> converted(operands, arguments.size());
  if (Expr* unknown = first_unknown(converted)) return unknown;
  if (match.result->is_sampler()) return checker.make(ExprKind::Conditional, match.result, loc, converted);

  Expr* call = checker.make(ExprKind::Intrinsic, match.result, loc, converted);
  call->intrinsic = match.form;
  call->is_constant &= match.form->purity == Purity::Constant && !writes;
  call->has_side_effects |= match.form->purity == Purity::Effect || writes;
  return call;
}

}  // namespace refract::sema
