#pragma once

#include "sema/scope.h"

/// What paths and type specifiers refer to.
namespace refract::sema {

struct Lookup {
  Scope* scope = nullptr;    // Where the last part was found, or where a qualifier says to look.
  Symbol* symbol = nullptr;  // Null if there is none; that is not yet reported.
  /// A qualifier is in error, or is one of the namespaces of extensions, `vk` and `dx`.
  bool is_unknown = false;
};

/// Finds the path's last part. Its template arguments are left to the caller.
Lookup look_up(Checker& checker, const ast::Path& path, Wanted wanted = Wanted::Anything);
/// The scope that all but the last part name, or null if there is none.
Scope* resolve_qualifier(Checker& checker, List<ast::PathPart> qualifier, bool is_global);
/// Reports that `look_up` found nothing.
void report_undeclared(Checker& checker, const ast::Path& path, const Lookup& lookup);
string_view spell_path(Checker& checker, const ast::Path& path);

/// Defines the struct or enum if the specifier holds one. Errors give the unknown type.
DeclaredType resolve_type(Checker& checker, const ast::TypeSpec& spec);
/// The same, for a type whose members or size are needed.
const Type* resolve_complete_type(Checker& checker, const ast::TypeSpec& spec);
DeclaredType resolve_type_path(Checker& checker, const ast::Path& path);
const Type* with_dimensions(Checker& checker, const Type* element, List<const ast::Expr*> dimensions);
bool is_row_major(const Checker& checker, const DeclaredType& declared, const ast::TypeSpec& spec);

Scalar builtin_scalar(const Checker& checker, ScalarName name);

/// Reports unless a variable, field or parameter may have this type.
bool require_value_type(Checker& checker, const Type* type, Loc loc);

}  // namespace refract::sema
