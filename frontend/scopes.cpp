#include "frontend/scopes.h"

#include "frontend/builtin_names.h"

namespace refract::frontend {

Scopes::Scopes(Arena& arena)
    : arena_(arena), scopes_(arena), facts_(arena), symbols_(arena), worklist_(arena) {
  scopes_.resize(kGlobal + 1);
  scopes_[kGlobal].owner = kGlobal;
}

ScopeId Scopes::enter(Kind kind, bool is_deeper) {
  scopes_.push({.parent = current_,
                .owner = scopes_.size(),
                .depth = static_cast<u16>(depth() + (is_deeper ? 1 : 0)),
                .kind = kind});
  return current_ = scopes_.size() - 1;
}

void Scopes::reopen(ScopeId scope) { scopes_[enter(Kind::Named)].owner = scope; }

void Scopes::import(ScopeId into, ScopeId from) {
  if (from != 0) scopes_[into].imports = arena_.make<Import>(from, scopes_[into].imports);
}

Scopes::NameFacts& Scopes::facts_of(Name name) {
  NameFacts& facts = facts_[name];
  if (!facts.is_known) {
    const BuiltinObject* object = builtin_object(name.text());
    facts.is_known = true;
    facts.is_builtin_type = object || numeric_name(name.text()).scalar != ScalarName::None;
    facts.is_builtin_template = object && object->is_template;
  }
  return facts;
}

ScopeId Scopes::declaring_scope() const {
  ScopeId scope = current_;
  while (scopes_[scope].kind == Kind::Template || scopes_[scope].kind == Kind::Transparent)
    scope = scopes_[scope].parent;
  return scopes_[scope].owner;
}

void Scopes::declare(Name name, Symbol symbol) {
  if (is_in_template_head()) symbol.is_template = true;
  record(declaring_scope(), name, symbol);
}

void Scopes::declare_template_parameter(Name name, Symbol symbol) {
  symbol.is_parameter = true;
  record(current_, name, symbol);
}

void Scopes::record(ScopeId scope, Name name, Symbol symbol) {
  if (!name) return;
  NameFacts& facts = facts_of(name);
  facts.is_declared_anywhere = true;
  if (symbol.is_template) facts.is_template_anywhere = true;
  if (symbol.is_type() || symbol.is_template || facts.is_builtin_type) facts.needs_search = true;
  // A member can be seen again after an outer type has taken its name; a local cannot.
  if (!facts.needs_search && scopes_[scope].kind != Kind::Named) return;

  Symbol& entry = symbols_[{scope, name.id()}];
  if (entry.kind == symbol.kind) {  // An overload or a redeclaration.
    symbol.is_template |= entry.is_template;
    if (symbol.members == 0) symbol.members = entry.members;
  } else if (entry.is_type()) {
    symbol.members = entry.members;  // A variable hides a type, except before `::`.
  }
  entry = symbol;
}

const Symbol* Scopes::search(ScopeId scope, Name name) {
  const Symbol* own = symbols_.find({scope, name.id()});
  if (own || !scopes_[scope].imports) return own;

  ++searches_;
  worklist_.clear();
  worklist_.push(scope);
  for (u32 i = 0; i < worklist_.size(); ++i) {
    for (const Import* import = scopes_[worklist_[i]].imports; import; import = import->next) {
      if (scopes_[import->scope].last_search == searches_) continue;
      scopes_[import->scope].last_search = searches_;
      if (const Symbol* symbol = symbols_.find({import->scope, name.id()})) return symbol;
      worklist_.push(import->scope);
    }
  }
  return nullptr;
}

Symbol Scopes::find(Name name) {
  const NameFacts facts = facts_of(name);
  for (ScopeId scope = current_; facts.needs_search && scope != 0; scope = scopes_[scope].parent) {
    if (const Symbol* symbol = search(scopes_[scope].owner, name)) return *symbol;
  }
  if (facts.is_builtin_type) return {Symbol::Kind::Type, facts.is_builtin_template};
  return {facts.is_declared_anywhere ? Symbol::Kind::Value : Symbol::Kind::Undeclared};
}

Symbol Scopes::find_in(ScopeId scope, Name name) {
  if (scope == kGlobal) {
    const ScopeId inner = current_;
    current_ = kGlobal;
    const Symbol symbol = find(name);
    current_ = inner;
    return symbol;
  }
  const Symbol* symbol = scope == 0 ? nullptr : search(scope, name);
  return symbol ? *symbol : Symbol{};
}

Symbol Scopes::find(const ast::Path& path, size_t count) {
  Symbol symbol{.members = kGlobal};
  for (size_t i = 0; i < min(count, path.parts.size()); ++i) {
    const Name name = path.parts[i].name;
    symbol = i == 0 && !path.is_global ? find(name) : find_in(symbol.members, name);
  }
  return symbol;
}

}  // namespace refract::frontend
