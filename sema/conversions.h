#pragma once

#include "sema/checker.h"

namespace refract::sema {

/// What an implicit conversion costs. Overloading picks the least sum.
using Cost = u64;
constexpr Cost kImpossible = UINT64_MAX;
/// Anything cheaper only gives a literal its type.
constexpr Cost kLeastRealConversion = 1U << 8;

Cost conversion_cost(Checker& checker, const Type* from, const Type* to);

/// Converts implicitly, warning of truncation. What cannot be converted is reported, and gives an invalid
/// expression.
Expr* convert(Checker& checker, Expr* value, const Type* to);
/// Converts implicitly to the same shape of another scalar.
Expr* convert(Checker& checker, Expr* value, Scalar to);
/// `(to)value`
Expr* cast(Checker& checker, Expr* value, const Type* to, Loc loc);
/// Reports unless a `from` can be copied out to `place`, and records the write.
bool check_output(Checker& checker, const Type* from, Expr* place);

/// What a value is when used as a number or a struct: an enum's integer, a constant buffer's contents.
Expr* decay(Checker& checker, Expr* value);
/// What `concretize` would give: for an integer literal, the first of `int`, `uint` and `int64_t` that holds
/// it.
Scalar default_scalar(const Expr* value);
/// Gives a literal-typed value its default type, `int` or `float`.
Expr* concretize(Checker& checker, Expr* value);
/// Leaves a constant scalar of literal type as one `Literal`, exact until its use is known; concretizes the
/// rest.
Expr* settle_literal(Checker& checker, Expr* value);

/// The shape that two numeric operands meet in, of `a`'s scalar: scalars spread and the longer is cut. Null
/// if none.
const Type* common_shape(Types& types, const Type* a, const Type* b);

}  // namespace refract::sema
