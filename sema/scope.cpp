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

bool mean_the_same(const Symbol& a, const Symbol& b) {
  if (a.kind != b.kind) return false;
  switch (a.kind) {
    case SymbolKind::Variable: return a.variable == b.variable;
    case SymbolKind::Constant: return a.value == b.value;
    case SymbolKind::Template: return a.pattern == b.pattern;
    case SymbolKind::Namespace: return a.scope == b.scope;
    default: return a.declared.type == b.declared.type;
  }
}

/// Visits `first`, then the scopes used by each one for which `visit` gave true, nearest first. Namespaces
/// may use each other in cycles and long chains, so each is queued once.
void search(Scope* first, Callback<bool(Scope*)> visit) {
  Scope* last = first;
  for (Scope* scope = first; scope; scope = scope->next_to_search) {
    if (!visit(scope)) continue;
    for (Scope* used : scope->used) {
      if (used != last && !used->next_to_search) last = last->next_to_search = used;
    }
  }
  for (Scope* next = nullptr; first; first = next) {
    next = first->next_to_search;
    first->next_to_search = nullptr;
  }
}

Symbol* find_own(const Scope* scope, Name name, Wanted wanted) {
  Symbol* symbol = scope->symbols.get(name);
  return symbol && wanted == Wanted::ScopeOrType && !symbol->names_scope_or_type() ? symbol->hidden_type
                                                                                   : symbol;
}

}  // namespace

Scope* make_scope(Checker& checker, Scope* parent) {
  return checker.arena.make<Scope>(checker.arena, parent);
}

u32 current_horizon(const Checker& checker) {
  for (const Scope* scope = checker.at.scope; scope; scope = scope->parent) {
    if (scope->horizon) return scope->horizon;
  }
  return checker.declaration_count;
}

bool is_within_instance(const Scope* scope) {
  for (; scope; scope = scope->parent) {
    if (scope->owner && scope->owner->record->pattern) return true;
  }
  return false;
}

Symbol* declare(Checker& checker, Scope* scope, const Symbol& symbol) {
  auto* added = checker.arena.make<Symbol>(symbol);
  added->order = current_horizon(checker);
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
  overload.order = current_horizon(checker);
  overload.next = symbol->overloads;
  symbol->overloads = checker.arena.make<Overload>(overload);
}

Symbol* find_member(Scope* scope, Name name, Wanted wanted) {
  if (scope->used.empty()) return find_own(scope, name, wanted);
  Symbol* symbol = nullptr;
  search(scope, [&](const Scope* each) {
    if (!symbol) symbol = find_own(each, name, wanted);
    return !symbol;
  });
  return symbol;
}

const Symbol* find_rival(Scope* scope, const Symbol& found) {
  if (scope->owner || scope->used.empty() || found.kind == SymbolKind::Functions) return nullptr;
  const Symbol* rival = nullptr;
  search(scope, [&](const Scope* each) {
    const Symbol* symbol = each->symbols.get(found.name);
    if (symbol && symbol->hidden_type != &found && !mean_the_same(*symbol, found)) rival = symbol;
    return !symbol;
  });
  return rival;
}

Scope* find_scope(Scope* scope, Name name, Wanted wanted) {
  while (scope && !find_member(scope, name, wanted)) scope = scope->parent;
  return scope;
}

bool collect_own_overloads(const Scope* scope, Name name, Vec<const Overload*>& found) {
  const Symbol* symbol = scope->symbols.get(name);
  if (!symbol || symbol->kind != SymbolKind::Functions) return false;
  if (contains(found, symbol->overloads)) return true;
  for (const Overload* overload = symbol->overloads; overload; overload = overload->next)
    found.push(overload);
  return true;
}

void collect_overloads(Scope* scope, Name name, Vec<const Overload*>& found) {
  // A method hides its base class's.
  search(scope, [&](const Scope* each) { return !collect_own_overloads(each, name, found) || !each->owner; });
}

void suggest_members(const Scope* scope, Suggestion& suggestion) {
  for (; scope; scope = scope->owner && !scope->used.empty() ? scope->used[0] : nullptr) {
    for (const Symbol* symbol = scope->latest; symbol; symbol = symbol->earlier)
      suggestion.consider(symbol->name.text());
  }
}

void add_suggestion(Diagnostic& diagnostic, const Suggestion& suggestion) {
  if (!suggestion.best().empty()) diagnostic.note({}, "did you mean '{}'?", suggestion.best());
}

}  // namespace refract::sema
