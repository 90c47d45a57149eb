#include "sema/intrinsic_calls.h"

namespace refract::sema {

namespace {

constexpr Error<2> kNoMatchingForm{"no-matching-intrinsic", "no form of '{}' takes ({})"};

const Type* source_type(Types& types, const ir::Type* type) {
  using enum Scalar;
  constexpr Scalar kByLowered[] = {Bool, Int16, Uint16, Int, Uint, Int64, Uint64, Float16, Float, Double};
  const Scalar scalar = kByLowered[static_cast<u32>(type->scalar)];
  if (type->is(ir::TypeKind::Matrix)) return types.matrix(scalar, type->count, type->element->count);
  return types.scalar_or_vector(scalar, type->count);
}

}  // namespace

Diagnostic& report_no_matching_form(Checker& checker, Loc loc, string_view name, List<Expr*> arguments) {
  Text given(checker.arena);
  for (const Expr* argument : arguments)
    given << (given.empty() ? "" : ", ") << checker.spell(argument->type);
  return checker.report(loc, kNoMatchingForm, name, given.view());
}

void store_output(Lowerer& lowerer, const Expr& argument, const Place* place, ir::Value* value) {
  const Type* from = source_type(lowerer.program.types, value->type);
  store(lowerer, place, lower_conversion(lowerer, value, from, argument.type));
}

}  // namespace refract::sema
