#pragma once

#include "sema/checker.h"

namespace refract::sema {

/// A type with what a declaration says of it that is no part of its identity.
struct DeclaredType {
  const Type* type = nullptr;
  bool is_const = false;
  bool is_volatile = false;
  bool is_reference = false;
  ast::MatrixOrder order = ast::MatrixOrder::Unspecified;
  ir::Normalization normalization = ir::Normalization::None;
};

/// One of the two is set.
struct Overload {
  Function* function = nullptr;
  Template* pattern = nullptr;
  u32 order = 0;
  Overload* next = nullptr;
};

enum class SymbolKind : u8 { Variable, Field, Constant, Functions, Type, Template, Namespace };

struct Symbol {
  SymbolKind kind = SymbolKind::Variable;
  bool may_be_redeclared = false;  // A built-in type's, or a loop variable's before HLSL 2021.
  Name name;
  Loc loc;
  DeclaredType declared;  // The type that it names, a constant's type, or a field's struct.
  union {
    Variable* variable = nullptr;
    const Field* field;
    i64 value;
    Overload* overloads;
    Template* pattern;
    Scope* scope;
  };
  Symbol* hidden_type = nullptr;  // As in `Light Light;`
  Symbol* earlier = nullptr;
  u32 order = 0;  // Which of the file's declarations made it.

  bool names_scope_or_type() const { return kind >= SymbolKind::Type; }
};

struct Scope {
  Scope(Arena& arena, Scope* outer) : parent(outer), symbols(arena), used(arena) {}

  Scope* parent;
  Map<Name, Symbol*> symbols;
  Vec<Scope*> used;  // A base class, or what `using namespace` names.
  Symbol* latest = nullptr;
  const Type* owner = nullptr;  // The struct whose members these are.
  u32 case_number = 0;          // In a switch's body, how many labels have passed.
  /// A template is checked late. Within this scope, what has a greater `order` was not yet declared.
  u32 horizon = 0;
  bool is_namespace = false;
  bool has_dependent_base = false;  // Whose members give way to names further out, as in C++.
  Scope* next_to_search = nullptr;
};

/// Sets the checker's position aside until the end of the block, to work in `scope`.
class Detour {
 public:
  Detour(Checker& checker, Scope* scope) : checker_(checker), saved_(checker.at) {
    checker.at = {.scope = scope};
  }
  Detour(const Detour&) = delete;
  Detour& operator=(const Detour&) = delete;
  ~Detour() { checker_.at = saved_; }

 private:
  Checker& checker_;
  Position saved_;
};

Scope* make_scope(Checker& checker, Scope* parent);
/// The `order` of the last declaration that the current position follows.
u32 current_horizon(const Checker& checker);
/// Whether it lies in an instance of a struct template.
bool is_within_instance(const Scope* scope);

/// Reports a clash with what `scope` already has. Functions are added by `declare_overload`.
Symbol* declare(Checker& checker, Scope* scope, const Symbol& symbol);
void declare_overload(Checker& checker, Scope* scope, Name name, Loc loc, Overload overload);

enum class Wanted : u8 { Anything, ScopeOrType };

/// In `scope`, its base class and the namespaces that it uses.
Symbol* find_member(Scope* scope, Name name, Wanted wanted = Wanted::Anything);
/// Something else that `find_member` could as well have found, through another `using namespace`.
const Symbol* find_rival(Scope* scope, const Symbol& found);
/// The innermost scope from `scope` outwards in which `find_member` finds `name`, or null.
Scope* find_scope(Scope* scope, Name name, Wanted wanted = Wanted::Anything);
/// Adds the overloads of `name` that `find_member` could find, unless `found` has them.
void collect_overloads(Scope* scope, Name name, Vec<const Overload*>& found);

/// The same, of those in `scope` itself. False if it has none.
bool collect_own_overloads(const Scope* scope, Name name, Vec<const Overload*>& found);

void suggest_members(const Scope* scope, Suggestion& suggestion);
void add_suggestion(Diagnostic& diagnostic, const Suggestion& suggestion);

}  // namespace refract::sema
