#pragma once

#include "sema/checker.h"

namespace refract::ir {
struct Value;
}

/// HLSL's built-in functions, and the methods of its textures and buffers. Arguments come
/// checked, decayed and of known types, but not converted.
namespace refract::sema {

/// By full name, as in `dot` or `vk::RawBufferLoad`. Null if there is none.
const Intrinsic* find_intrinsic(string_view name);
string_view name_of(const Intrinsic& intrinsic);
string_view name_of(const Method& method);
void suggest_intrinsics(Suggestion& suggestion);

/// Whether checking the call would succeed, for choosing between it and a user's overload.
bool intrinsic_accepts(Checker& checker, const Intrinsic& intrinsic, List<Expr*> arguments);
Expr* check_intrinsic(Checker& checker, const Intrinsic& intrinsic, Loc loc, List<Expr*> arguments);
/// `type_argument` is the `T` of `Load<T>`, or null.
Expr* check_method(Checker& checker, Expr* object, Name name, const Type* type_argument, Loc loc,
                   List<Expr*> arguments);

/// These give null for a void call.
ir::Value* lower_intrinsic(Lowerer& lowerer, const Expr& call);
ir::Value* lower_method(Lowerer& lowerer, const Expr& call);

}  // namespace refract::sema
