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

void declare_template(Checker& checker, const ast::TemplateDecl& syntax);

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

// template_deduction.cpp

/// Matches patterns against types, to learn a template's arguments. An argument not yet known has no type.
struct Deduction {
  Checker& checker;
  List<ast::TemplateParameter> parameters;
  std::span<TemplateValue> values;
  bool is_exact = false;  // No conversion will follow, as for a specialization.

  /// These give false if the two cannot match.
  bool match(const ast::TypeSpec& pattern, List<const ast::Expr*> dimensions, const Type* type) const;
  bool match(const ast::TemplateArg& pattern, const TemplateValue& value) const;
};

}  // namespace refract::sema
