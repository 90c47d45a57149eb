#include "sema/scope.h"

namespace refract::sema {

namespace {

constexpr Error<1> kRedefinition{"redefinition", "'{}' is already defined in this scope"};

bool may_hide(const Symbol& value, const Symbol& type) {
  return !value.names_scope_or_type() && type.kind == SymbolKind::Type;
}

bool is_same_type(const Symbol& a, const Symbol& b) {
  return a.kind == SymbolKind::Type && b.kind == SymbolKind::Type && a.declared.type == b.declared.type;
}

/// Namespaces may use each other, so a search marks where it is.
template <typename Visit>
void visit_used(Scope* scope, const Visit& visit) {
  scope->is_being_searched = true;
  for (Scope* used : scope->used) {
    if (!used->is_being_searched) visit(used);
  }
  scope->is_being_searched = false;
}

}  // namespace

Scope* make_scope(Checker& checker, Scope* parent) {
  return checker.arena.make<Scope>(checker.arena, parent);
}

Symbol* declare(Checker& checker, Scope* scope, const Symbol& symbol) {
  auto* added = checker.arena.make<Symbol>(symbol);
  if (!symbol.name) return added;
  Symbol*& slot = scope->symbols[symbol.name];
  if (Symbol* old = slot) {
    if (may_hide(*old, symbol) && !old->hidden_type) return old->hidden_type = added;
    if (may_hide(symbol, *old)) {
      added->hidden_type = old;
    } else if (!old->may_be_redeclared && !symbol.may_be_redeclared && !is_same_type(*old, symbol)) {
      checker.report(symbol.loc, kRedefinition, symbol.name).note(old->loc, "the first definition is here");
    }
  }
  added->earlier = scope->latest;
  scope->latest = added;
  return slot = added;
}

void declare_overload(Checker& checker, Scope* scope, Name name, Loc loc, Overload overload) {
  Symbol* symbol = scope->symbols.get(name);
  if (!symbol || symbol->kind != SymbolKind::Functions) {
    symbol = declare(checker, scope,
                     {.kind = SymbolKind::Functions, .name = name, .loc = loc, .overloads = nullptr});
  }
  overload.next = symbol->overloads;
  symbol->overloads = checker.arena.make<Overload>(overload);
}

Symbol* find_member(Scope* scope, Name name, Wanted wanted) {
  Symbol* symbol = scope->symbols.get(name);
  if (symbol && wanted == Wanted::ScopeOrType && !symbol->names_scope_or_type()) symbol = symbol->hidden_type;
  if (symbol || scope->used.empty()) return symbol;
  visit_used(scope, [&](Scope* used) {
    if (!symbol) symbol = find_member(used, name, wanted);
  });
  return symbol;
}

Scope* find_scope(Scope* scope, Name name, Wanted wanted) {
  while (scope && !find_member(scope, name, wanted)) scope = scope->parent;
  return scope;
}

void collect_overloads(Scope* scope, Name name, Vec<const Overload*>& found) {
  const Symbol* symbol = scope->symbols.get(name);
  if (symbol && symbol->kind == SymbolKind::Functions) {
    if (contains(found, symbol->overloads)) return;
    for (const Overload* overload = symbol->overloads; overload; overload = overload->next)
      found.push(overload);
    if (scope->owner) return;  // A method hides its base class's.
  }
  visit_used(scope, [&](Scope* used) { collect_overloads(used, name, found); });
}

void suggest_members(const Scope* scope, Suggestion& suggestion) {
  for (const Symbol* symbol = scope->latest; symbol; symbol = symbol->earlier)
    suggestion.consider(symbol->name.text());
  if (scope->owner && !scope->used.empty()) suggest_members(scope->used[0], suggestion);
}

void add_suggestion(Diagnostic& diagnostic, const Suggestion& suggestion) {
  if (!suggestion.best().empty()) diagnostic.note({}, "did you mean '{}'?", suggestion.best());
}

}  // namespace refract::sema
