#pragma once

#include "frontend/ast.h"
#include "frontend/token.h"

namespace refract::frontend {

/// An index into `Scopes`. Zero is "unknown", as for the members of a template parameter.
using ScopeId = u32;

/// As much of a name's meaning as parsing needs.
struct Symbol {
  /// Namespaces count as types: both may come before `::`.
  enum class Kind : u8 { Undeclared, Value, Type };

  Kind kind = Kind::Undeclared;
  bool is_template = false;
  ScopeId members = 0;
  bool is_namespace = false;
  bool is_parameter = false;  // Of a template.

  bool is_type() const { return kind == Kind::Type; }
};

/// Remembers which names are types and templates where, since `(a)-b` and `a<b>(c)` cannot be parsed
/// without knowing. Most names are never either, and those cost no search and no entry.
class Scopes {
 public:
  enum class Kind : u8 {
    Block,
    /// A struct or namespace, which can be searched from outside.
    Named,
    /// A template's parameters. What it declares is a template, and belongs to the scope around it.
    Template,
    /// A `cbuffer`. What it declares belongs to the scope around it.
    Transparent,
  };

  static constexpr ScopeId kGlobal = 1;

  explicit Scopes(Arena& arena);

  ScopeId current() const { return current_; }
  bool is_in_template_head() const { return scopes_[current_].kind == Kind::Template; }
  u32 depth() const { return scopes_[current_].depth; }

  /// `depth()` grows only if `is_deeper`.
  ScopeId enter(Kind kind, bool is_deeper = true);
  void leave() { current_ = scopes_[current_].parent; }
  /// Returns to a scope that is still open.
  void resume(ScopeId scope) { current_ = scope; }
  /// Enters a namespace again.
  void reopen(ScopeId scope);
  /// The scope that `declare` adds to.
  ScopeId declaring_scope() const;

  /// Makes what `from` declares visible in `into`: a base class, or `using namespace`.
  void import(ScopeId into, ScopeId from);

  void declare(Name name, Symbol symbol);
  void declare_template_parameter(Name name, Symbol symbol);

  Symbol find(Name name);
  Symbol find_in(ScopeId scope, Name name);
  /// Only what `declare` would replace.
  Symbol find_declared_here(Name name) const { return symbols_.get({declaring_scope(), name.id()}); }
  /// The meaning of the first `count` parts.
  Symbol find(const ast::Path& path, size_t count = SIZE_MAX);

  bool is_declared_anywhere(Name name) { return facts_of(name).is_declared_anywhere; }
  bool is_template_anywhere(Name name) { return facts_of(name).is_template_anywhere; }
  void mark_constant(Name name) { facts_of(name).is_constant_anywhere = true; }
  bool is_constant_anywhere(Name name) { return facts_of(name).is_constant_anywhere; }

 private:
  struct Import {
    ScopeId scope;
    const Import* next;
  };

  struct Scope {
    ScopeId parent = 0;
    ScopeId owner = 0;  // Holds the symbols: the scope itself, or the namespace that it reopens.
    u32 last_search = 0;
    u16 depth = 0;
    Kind kind = Kind::Block;
    const Import* imports = nullptr;
  };

  struct NameFacts {
    bool is_known : 1;
    bool is_builtin_type : 1;
    bool is_builtin_template : 1;
    bool is_declared_anywhere : 1;
    bool is_template_anywhere : 1;
    bool is_constant_anywhere : 1;
    /// It means different things in different scopes, or has members.
    bool needs_search : 1;
  };

  NameFacts& facts_of(Name name);
  void record(ScopeId scope, Name name, Symbol symbol);
  const Symbol* search(ScopeId scope, Name name);

  Arena& arena_;
  Vec<Scope> scopes_;
  NameTable<NameFacts> facts_;
  Map<Pair<u32, u32>, Symbol> symbols_;  // By scope and name.
  Vec<ScopeId> worklist_;
  ScopeId current_ = kGlobal;
  u32 searches_ = 0;
};

}  // namespace refract::frontend
