#include "frontend/parser.h"

namespace refract::frontend {

namespace {

using ast::Decl;

constexpr Symbol kValue{Symbol::Kind::Value};

Name name_of(const Token& optional_word) { return optional_word.is_word() ? optional_word.name : Name(); }

bool is_void(const ast::Parameter& parameter) {
  const List<ast::PathPart> parts = parameter.type->path.parts;
  return parts.size() == 1 && parts[0].name == "void" && !parameter.declarator.name &&
         parameter.declarator.dimensions.empty();
}

}  // namespace

Name Parser::simple_name(PathValue path) {
  if (path.count == 0) return {};
  if (!path.is_simple())
    reject(path.parts[0].loc, "expected a plain name, with no '::' or template arguments");
  return path.last().name;
}

ScopeId Parser::members_of(const ast::TypeSpec& type) {
  return type.definition ? struct_scopes_.get(type.definition) : scopes_.find(type.path).members;
}

void Parser::import_qualifiers(ScopeId into, PathValue name) {
  for (u32 count = 1; count < name.count; ++count)
    scopes_.import(into, scopes_.find(name.path(), count).members);
}

ast::Annotations Parser::annotations_without_width(const ast::Declarator* suffix) {
  if (suffix && suffix->bit_width) reject(suffix->bit_width->loc, "expected a semantic or a register");
  return suffix ? suffix->annotations : ast::Annotations{};
}

// Variables ------------------------------------------------------------------

Decl* Parser::type_declaration(Specifiers* type) { return finish(begin_variables(type)); }

OpenVariables Parser::begin_variables(const Specifiers* type) {
  auto* decl = make<ast::VariablesDecl>(type->loc);
  decl->type = type;
  decl->attributes = type->attributes;
  return {decl, declarators_.size()};
}

OpenVariables Parser::add_variable(OpenVariables variables, PathValue name) {
  const ast::PathPart& last = name.last();
  declarators_.add({last.loc, last.name, {name.path().parts.first(name.count - 1), name.path().is_global}});
  declarators_.last().specialization = last.args;
  // A word cannot come next, so `name` is most likely the type of another declaration, and must stay one.
  if (tokens_.recent().is_word()) {
    lacks_semicolon_ = variables.decl->type->definition != nullptr;
    return variables;
  }
  if (last.has_args && !scopes_.is_in_template_head()) {
    reject(last.loc, "only a specialization of a variable template has arguments");
  }
  if (name.is_simple()) {
    const ast::TypeSpec& type = *variables.decl->type;
    const bool is_typedef = type.modifiers.has(ast::Modifier::Typedef);
    scopes_.declare(last.name, is_typedef ? Symbol{Symbol::Kind::Type, false, members_of(type)} : kValue);
    if (type.modifiers.has(ast::Modifier::Static) && type.modifiers.has(ast::Modifier::Const))
      scopes_.mark_constant(last.name);
  }
  return variables;
}

OpenVariables Parser::add_padding(OpenVariables variables, const Token& colon, const Expr* width) {
  declarators_.add({.loc = colon.loc, .bit_width = width});
  return variables;
}

void Parser::finish_declarator(Exprs dimensions, const ast::Declarator* suffix, const Expr* initializer) {
  ast::Declarator& declarator = declarators_.last();
  declarator.dimensions = dimensions;
  declarator.initializer = initializer;
  if (!suffix) return;
  declarator.annotations = suffix->annotations;
  declarator.bit_width = suffix->bit_width;
}

Decl* Parser::finish(OpenVariables variables) {
  const std::span<ast::Declarator> declarators = declarators_.take(variables.start);
  variables.decl->declarators = declarators;
  for (ast::Declarator& declarator : declarators) {
    if (declarator.annotations.semantic) settle_semantic(*variables.decl->type, declarator);
  }
  return variables.decl;
}

// Functions ------------------------------------------------------------------

ast::FunctionDecl* Parser::begin_function(const Specifiers* result, PathValue name) {
  reject_definition(*result);
  auto* function = make<ast::FunctionDecl>(name.last().loc);
  function->attributes = result->attributes;
  function->result = result;

  function->name = name.path();
  if (name.is_simple()) scopes_.declare(name.last().name, kValue);

  enter(Scopes::Kind::Block);

  import_qualifiers(scopes_.current(), name);
  return function;
}

u32 Parser::add_parameter(Attributes more, const Specifiers* type, const Token& name, Exprs dimensions,
                          const ast::Declarator* suffix, const Expr* initializer) {
  reject_definition(*type);
  scopes_.declare(name_of(name), kValue);
  const ast::Declarator declarator{.loc = name.is_word() ? name.loc : type->loc,
                                   .name = name_of(name),
                                   .dimensions = dimensions,
                                   .annotations = annotations_without_width(suffix),
                                   .initializer = initializer};
  return parameters.add({concatenate(more, type->attributes), type, declarator});
}

bool Parser::expect_const(const Token& modifier) {
  if (modifier.name != "const") reject(modifier.loc, "expected ';' or the function's body");
  return true;
}

ast::FunctionDecl* Parser::finish_head(ast::FunctionDecl* function, u32 start, Exprs dimensions,
                                       bool is_const, const ast::Declarator* suffix) {
  function->parameters = parameters.take(start);
  if (function->parameters.size() == 1 && is_void(function->parameters[0])) function->parameters = {};
  function->result_dimensions = dimensions;
  function->is_const = is_const;
  function->annotations = annotations_without_width(suffix);
  return function;
}

// Structs and enums ----------------------------------------------------------

void Parser::announce_struct(PathValue name) {
  if (name.is_simple()) scopes_.declare(name.last().name, {Symbol::Kind::Type});
  enter(Scopes::Kind::Transparent, false);
  import_qualifiers(scopes_.current(), name);
}

ast::StructDecl* Parser::begin_struct(const Token& keyword, Attributes more, PathValue name, u32 first_base) {
  auto* record = make<ast::StructDecl>(name.count > 0 ? name.last().loc : keyword.loc);
  record->attributes = more;
  record->name = name.count > 0 ? name.last() : ast::PathPart{.loc = keyword.loc};
  if (name.count > 1) record->qualifier = {name.path().parts.first(name.count - 1), name.path().is_global};
  record->bases = bases.take(first_base);
  record->has_body = true;
  record->is_interface = keyword.name == "interface";

  enter(Scopes::Kind::Named);
  const ScopeId members = scopes_.current();
  struct_scopes_[record] = members;
  leave();
  for (const ast::TypeSpec* base : record->bases) scopes_.import(members, members_of(*base));

  // Which specialization `S<T>::x` means is not known yet, so it may be any of them.
  const bool is_declared = record->name.has_args || name.count > 1;
  const ScopeId primary = is_declared ? scopes_.find(name.path()).members : 0;
  if (primary != 0) {
    scopes_.import(primary, members);
  } else if (name.count <= 1) {
    scopes_.declare(record->name.name, {Symbol::Kind::Type, record->name.has_args, members});
  }
  import_qualifiers(members, name);
  scopes_.resume(members);
  return record;
}

ast::EnumDecl* Parser::begin_enum(const Token& keyword, bool is_scoped, PathValue name,
                                  const Specifiers* base) {
  auto* enumeration = make<ast::EnumDecl>(name.count > 0 ? name.last().loc : keyword.loc);
  enumeration->name = simple_name(name);
  enumeration->is_scoped = is_scoped;
  enumeration->underlying = base;
  scopes_.declare(enumeration->name, {Symbol::Kind::Type});
  return enumeration;
}

u32 Parser::add_enumerator(const ast::EnumDecl* owner, const Token& name, const Expr* value) {
  if (!owner->is_scoped) {
    scopes_.declare(name.name, kValue);
    scopes_.mark_constant(name.name);
  }
  return enumerators.add({name.loc, name.name, value});
}

// Buffers, namespaces and aliases ---------------------------------------------

Decl* Parser::buffer(const Token& keyword, const Token& name, const ast::Declarator* suffix, u32 start) {
  if (!name.is_word()) reject(keyword.loc, "a buffer needs a name");
  auto* decl = make<ast::BufferDecl>(name.is_word() ? name.loc : keyword.loc);
  decl->name = name_of(name);
  decl->is_texture_buffer = keyword.name == "tbuffer";
  decl->annotations = annotations_without_width(suffix);
  decl->members = decls.take(start);
  return decl;
}

void Parser::enter_namespace(const Token& name) {
  if (!name.is_word()) {
    enter(Scopes::Kind::Transparent);
    return;
  }
  const ScopeId earlier = scopes_.find_declared_here(name.name).members;
  enter(Scopes::Kind::Named);
  const ScopeId members = earlier != 0 ? earlier : scopes_.current();
  leave();
  scopes_.declare(name.name, {Symbol::Kind::Type, false, members, true});
  scopes_.reopen(members);
}

Decl* Parser::namespace_decl(const Token& keyword, const Token& name, u32 start) {
  auto* decl = make<ast::NamespaceDecl>(name.is_word() ? name.loc : keyword.loc);
  decl->name = name_of(name);
  decl->members = decls.take(start);
  return decl;
}

/// `namespace a = b;` becomes `namespace a { using namespace b; }`.
Decl* Parser::namespace_alias(const Token& keyword, const Token& name, PathValue target) {
  enter_namespace(name);
  const u32 start = decls.add(using_decl(keyword, target, true));
  leave();
  return namespace_decl(keyword, name, start);
}

Decl* Parser::alias(PathValue name, const Specifiers* type) {
  auto* decl = make<ast::UsingDecl>(name.last().loc);
  decl->alias = simple_name(name);
  decl->type = type;
  scopes_.declare(decl->alias, {Symbol::Kind::Type, false, members_of(*type)});
  return decl;
}

Decl* Parser::using_decl(const Token& keyword, PathValue path, bool is_namespace) {
  auto* decl = make<ast::UsingDecl>(keyword.loc);
  decl->path = path.path();
  decl->is_namespace = is_namespace;
  const Symbol symbol = scopes_.find(decl->path);
  if (is_namespace) {
    scopes_.import(scopes_.declaring_scope(), symbol.members);
  } else if (symbol.kind != Symbol::Kind::Undeclared) {
    scopes_.declare(path.last().name, symbol);
  }
  return decl;
}

Decl* Parser::static_assertion(const Token& keyword, const Expr* condition, const Expr* message) {
  auto* decl = make<ast::StaticAssertDecl>(keyword.loc);
  decl->condition = condition;
  if (message) decl->message = message->as<ast::StringExpr>().value;
  return decl;
}

// Templates ------------------------------------------------------------------

u32 Parser::add_template_parameter(Loc loc, const Specifiers* type, const Token& name,
                                   ast::TemplateArg default_arg) {
  if (type) reject_definition(*type);
  scopes_.declare_template_parameter(name_of(name), {type ? Symbol::Kind::Value : Symbol::Kind::Type});
  if (type && name.is_word()) scopes_.mark_constant(name.name);
  return template_parameters.add({name.is_word() ? name.loc : loc, name_of(name), type, default_arg});
}

u32 Parser::add_template_template_parameter(Loc loc, const Token& name, const Specifiers* fallback) {
  scopes_.declare_template_parameter(name_of(name), {Symbol::Kind::Type, true});
  return template_parameters.add(
      {name.is_word() ? name.loc : loc, name_of(name), nullptr, {.type = fallback}, true});
}

Decl* Parser::template_decl(const Token& keyword, u32 start, Decl* inner) {
  auto* decl = make<ast::TemplateDecl>(keyword.loc);
  decl->parameters = template_parameters.take(start);
  decl->inner = inner;

  bool is_valid = inner && (inner->kind == ast::DeclKind::Function || inner->kind == ast::DeclKind::Template);
  if (inner && inner->kind == ast::DeclKind::Using) is_valid = inner->as<ast::UsingDecl>().type != nullptr;
  if (inner && inner->kind == ast::DeclKind::Variables) {
    const auto& variables = inner->as<ast::VariablesDecl>();
    const Decl* definition = variables.type->definition;
    is_valid = !definition && variables.declarators.size() == 1;
    if (definition && definition->kind == ast::DeclKind::Struct && variables.declarators.empty()) {
      decl->inner = definition;
      is_valid = true;
    }
  }
  if (!is_valid) reject(keyword.loc, "a template must declare one function, struct, alias or variable");
  return decl;
}

}  // namespace refract::frontend
