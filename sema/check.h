#pragma once

#include "sema/names.h"

/// The checker's recursive core: each function takes one kind of syntax.
namespace refract::sema {

// check_expressions.cpp
Expr* check_expr(Checker& checker, const ast::Expr& syntax);
/// Checked and decayed.
Expr* check_value(Checker& checker, const ast::Expr& syntax);
/// For its type alone: what it calls is not instantiated, and a field needs no object.
Expr* check_unevaluated(Checker& checker, const ast::Expr& syntax);
/// A scalar bool.
Expr* to_condition(Checker& checker, Expr* value);
Expr* refer_to(Checker& checker, Variable* variable, Loc loc);
/// The part of a struct that is its `base`, or null if it has no such base.
Expr* upcast(Checker& checker, Expr* object, const Type* base);
/// What `object.path` names in a struct. Null if that was reported.
Lookup look_up_member(Checker& checker, const Expr& object, const ast::Path& path);
Expr* check_member(Checker& checker, Expr* object, const ast::Path& member);

// check_operators.cpp
Expr* check_unary(Checker& checker, const ast::UnaryExpr& syntax);
Expr* check_binary(Checker& checker, const ast::BinaryExpr& syntax);
Expr* check_assignment(Checker& checker, const ast::AssignExpr& syntax);
Expr* check_conditional(Checker& checker, const ast::ConditionalExpr& syntax);

// check_calls.cpp
Expr* check_call(Checker& checker, const ast::CallExpr& syntax);
/// Calls a struct's own operator. Null if `object` has none that is so spelt.
Expr* call_operator(Checker& checker, string_view spelling, Expr* object, List<Expr*> arguments, Loc loc);

/// The conversion operator of the struct `from` that best gives a `to`, or null.
Function* find_conversion(Checker& checker, const Type* from, const Type* to, bool is_explicit);
Expr* call_conversion(Checker& checker, Function& conversion, Expr* object);

/// Calls a function at file scope.
Expr* call_global(Checker& checker, Name name, List<Expr*> arguments);

// check_initializers.cpp
/// Sets the length of an array `type` that has none.
Expr* check_initializer(Checker& checker, const ast::Expr& syntax, const Type*& type);
Expr* check_constructor(Checker& checker, const Type* type, List<const ast::Expr*> arguments, Loc loc);

// check_statements.cpp
Stmt* check_function_block(Checker& checker, const ast::BlockStmt& syntax);

// checker.cpp
/// Checks the instances that have been called, and settles which variables are written.
void finish_checking(Checker& checker);

// check_declarations.cpp
/// At namespace scope.
void check_decls(Checker& checker, List<const ast::Decl*> members);
/// Adds the local variables that it declares to `locals`, if there is one.
void check_decl(Checker& checker, const ast::Decl& syntax, Vec<Variable*>* locals = nullptr);
Declared describe(Checker& checker, const DeclaredType& base, const ast::TypeSpec& spec,
                  const ast::Declarator& declarator, const Attributes* attributes);
Variable* make_variable(Checker& checker, const Declared& declared, Storage storage);

/// Checks an initializer or a default that was deferred.
void check_deferred_initializer(Checker& checker, Variable& variable, Loc use);

// check_modifiers.cpp
enum class Role : u8 { Global, Local, Parameter, Field, Typedef, Function };
/// Reports what cannot be said of such a declaration, or of its type.
void check_modifiers(Checker& checker, const Declared& declared, Role role);

// check_records.cpp
const Type* declare_struct(Checker& checker, const ast::StructDecl& syntax);
/// A struct with no members yet, whose names are looked up in the current scope.
const Type* make_struct(Checker& checker, Name name);
void define_struct(Checker& checker, const Type* type, const ast::StructDecl& syntax);
/// `RayDesc` is a plain struct, which shaders also use to trace rays of their own.
const Type* declare_ray(Checker& checker, const ast::PathPart& use);
const Type* declare_enum(Checker& checker, const ast::EnumDecl& syntax);

// check_functions.cpp
void declare_function(Checker& checker, const ast::FunctionDecl& syntax);
/// Resolves the signature in the current scope, and declares nothing.
Function* make_function(Checker& checker, const ast::FunctionDecl& syntax, const Type* owner);
/// The one function in `scope` whose parameters have exactly these arguments' types, or null.
Function* find_exact_overload(Checker& checker, const Scope* scope, Name name, List<Expr*> arguments);
/// `function` with its open parameters given the types of these arguments.
Function& variant_for(Checker& checker, Function& function, List<Expr*> arguments);
bool have_same_parameters(const Function& a, const Function& b);
/// Gives `function` the body and the parameter names of `definition`.
void adopt_definition(Checker& checker, Function& function, const Function& definition);
void check_body(Checker& checker, Function& function);
/// Checks the bodies of methods that waited for their struct to be complete.
void check_pending_methods(Checker& checker);

// check_attributes.cpp
const Attributes* check_attributes(Checker& checker, List<ast::Attribute> syntax);

}  // namespace refract::sema
