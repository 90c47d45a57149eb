#pragma once

#include "sema/scope.h"

/// A template is kept as syntax and checked anew for each set of arguments.
namespace refract::sema {

/// Has a type, a function or a variable.
struct Instance {
  List<TemplateValue> arguments;
  DeclaredType type;
  Function* function = nullptr;
  Variable* variable = nullptr;
  Instance* same_hash = nullptr;
};

struct Template {
  explicit Template(Arena& arena)
      : instances(arena),
        instances_by_hash(arena),
        specializations(arena),
        outside_members(arena),
        outside_statics(arena) {}

  Name name;
  Loc loc;
  const ast::TemplateDecl* syntax = nullptr;  // Its definition, once there is one.
  const ast::TemplateDecl* first = nullptr;   // Its first declaration, which may hold the defaults.
  Scope* scope = nullptr;
  Vec<Instance*> instances;
  Map<u64, Instance*> instances_by_hash;
  Vec<const ast::TemplateDecl*> specializations;  // Of a variable, or partial ones of a struct.
  Vec<const ast::TemplateDecl*> outside_members;  // As in `template <typename T> void S<T>::f() {}`.

  Vec<const ast::TemplateDecl*> outside_statics;

  bool is_variable() const;
};

/// While it lives, a part of an instance is checked in `scope`. An error there is a real one, even if
/// trying a candidate led to it, and says where the instance is needed.
class Instantiation {
 public:
  Instantiation(Checker& checker, Scope* scope, Name name, Loc use, bool may_fail_quietly = false);
  Instantiation(const Instantiation&) = delete;
  Instantiation& operator=(const Instantiation&) = delete;
  ~Instantiation();

  /// That has been reported.
  bool is_too_deep() const;

 private:
  Checker& checker_;
  Diagnostics* outer_;
  Detour detour_;
};

/// Gives a struct that has only been named its members, if it is an instance or lies in one.
/// False if that is too deep, which is reported.
bool complete(Checker& checker, const Type* type, Loc use);

/// How many names and numbers it takes to write these. Of two patterns that fit the same arguments, the more
/// specialized leaves less to its parameters.
u32 weight_of(List<TemplateValue> values);

/// False if one is in error.
bool resolve_arguments(Checker& checker, List<ast::TemplateArg> syntax, Vec<TemplateValue>& values);

/// Of a struct, alias or variable template. Null after an error.
const Instance* instantiate(Checker& checker, Template& pattern, const ast::PathPart& use);

/// The instance that a call with these argument types names, or null. Reports nothing.
/// A specialization knows its `result` too.
Function* deduce_function(Checker& checker, Template& pattern, List<TemplateValue> given,
                          List<const Type*> arguments, Loc loc, const Type* result = nullptr);

/// Checks the bodies of the instances that have been called.
void check_pending_instances(Checker& checker);

/// The struct that the template declares, or null.
const ast::StructDecl* struct_of(const ast::TemplateDecl& syntax);
/// Defines the instance that `template <> struct S<int> {...}` names.
void specialize_struct(Checker& checker, Template& pattern, const ast::StructDecl& syntax);
/// Applies `template <typename T> const T S<T>::zero = 0;`, or a nested struct's definition, to an instance.
void define_static(Checker& checker, const ast::TemplateDecl& syntax, const Record& instance);

// template_declarations.cpp
void declare_template(Checker& checker, const ast::TemplateDecl& syntax);
/// The `S<T>` of a member that is defined outside its struct template. Empty for any other declaration.
List<ast::PathPart> template_qualifier(const ast::TemplateDecl& syntax);

// template_deduction.cpp

/// The template that `type` names or is an instance of, as an argument. Null if there is none.
const Type* template_of(Checker& checker, const Type* type);

/// Matches patterns against types, to learn a template's arguments. An argument not yet known has no type.
struct Deduction {
  Checker& checker;
  List<ast::TemplateParameter> parameters;
  std::span<TemplateValue> values;
  bool is_exact = false;  // No conversion will follow, as for a specialization.

  /// These give false if the two cannot match.
  bool match(const ast::TypeSpec& pattern, List<const ast::Expr*> dimensions, TemplateValue value) const;
  bool match(const ast::TemplateArg& pattern, const TemplateValue& value) const;
};

}  // namespace refract::sema
