#include "frontend/parser.h"

namespace refract::frontend {

namespace {

constexpr Error<1> kNestedTooDeeply{"nesting-too-deep", "this is nested more than {} deep"};
constexpr Error<1> kTooManyDimensions{"too-many-dimensions", "an array cannot have more than {} dimensions"};

constexpr Warning<> kEmptyBody{"empty-body", "this ';' is the whole body of the 'if'"};

constexpr u32 kMaxDimensions = 32;

template <typename T>
std::span<T> with_last(Arena& arena, List<T> items, const T& last) {
  const std::span<T> all = arena.array<T>(items.size() + 1);
  for (size_t i = 0; i < items.size(); ++i) all[i] = items[i];
  all.back() = last;
  return all;
}

}  // namespace

Parser::Parser(Context& context, Preprocessor& preprocessor, Vec<Token>* token_log)
    : PendingLists{context.arena}, context_(context), preprocessor_(preprocessor), token_log_(token_log) {}

const ast::Unit* Parser::parse() { return refract_yyparse(*this) == 0 ? unit_ : nullptr; }

// Scopes ---------------------------------------------------------------------

void Parser::enter(Scopes::Kind kind, bool is_deeper) {
  scopes_.enter(kind, is_deeper);
  if (scopes_.depth() > ast::kMaxNesting) exceed(tokens_.recent().loc, kNestedTooDeeply, ast::kMaxNesting);
}

void Parser::enter_block() {
  // A statement or function and the braces around its body are one level.
  const TokenKind before = tokens_.recent(1).kind;
  enter(Scopes::Kind::Block, before != TOKEN_RIGHT_PAREN && before != TOKEN_ELSE && before != TOKEN_DO);
}

// Paths ----------------------------------------------------------------------

PathValue Parser::path(const Token& word, u32 arguments) {
  return {arena().make<ast::PathPart>(word.name, word.loc, true, template_args.take(arguments)), 1, false,
          word.flags};
}

PathValue Parser::type_of(const Token& keyword, const Expr* operand) {
  Token word = keyword;
  word.name = context_.names.intern("__decltype");
  return path(word, template_args.add({.value = operand}));
}

PathValue Parser::join(PathValue qualifier, PathValue last) {
  if (qualifier.count == ast::kMaxNesting) exceed(last.last().loc, kNestedTooDeeply, ast::kMaxNesting);
  return {with_last(arena(), qualifier.path().parts, last.last()).data(), qualifier.count + 1,
          qualifier.is_global, last.token_flags};
}

Token Parser::operator_name(const Token& keyword, string_view symbol) {
  Token word = keyword;
  word.name = context_.names.intern(format(arena(), "operator{}", symbol));
  return word;
}

// Types ----------------------------------------------------------------------

Specifiers* Parser::type(PathValue path) {
  auto* type = arena().make<Specifiers>();
  type->loc = path.parts[0].loc;
  type->path = path.path();
  if (path.token_flags & Token::kRowMajor) type->pragma_order = ast::MatrixOrder::RowMajor;
  if (path.token_flags & Token::kColumnMajor) type->pragma_order = ast::MatrixOrder::ColumnMajor;
  return type;
}

Specifiers* Parser::type(const Decl* definition) {
  auto* type = arena().make<Specifiers>();
  type->loc = definition->loc;
  type->definition = definition;
  if (tokens_.recent().kind == TOKEN_RIGHT_BRACE) definition_end_ = tokens_.recent();
  return type;
}

/// `struct S;` declares a struct, and so does `typedef struct S T;` if there is none. Otherwise the keyword
/// adds nothing.
Specifiers* Parser::elaborated_type(const Token& keyword, PathValue path) {
  const bool is_new = path.is_simple() && scopes_.find(path.last().name).kind == Symbol::Kind::Undeclared;
  if (!is_new && (tokens_.recent().kind != TOKEN_SEMICOLON || path.count > 1)) return type(path);
  auto* record = make<ast::StructDecl>(path.last().loc);
  record->name = path.last();
  record->is_interface = keyword.name == "interface";
  if (!record->name.has_args) scopes_.declare(record->name.name, {Symbol::Kind::Type});
  return type(record);
}

Specifiers* Parser::elaborated_enum(PathValue path) {
  if (path.is_simple() && !scopes_.find(path.last().name).is_type()) {
    reject(path.last().loc, "an enum must be defined before it is named");
  }
  return type(path);
}

Specifiers* Parser::implicit_int(const Token& sign) {
  Token word = sign;
  word.name = context_.names.intern("int");
  return modify(type(path(word)), sign);
}

Specifiers* Parser::modify(Specifiers* type, const Token& modifier) {
  if (!type) type = arena().make<Specifiers>();
  type->modifiers.bits |= tokens_.modifiers_of(modifier).bits;
  return type;
}

Specifiers* Parser::merge(const Specifiers* modifiers, Specifiers* type) {
  type->modifiers.bits |= modifiers->modifiers.bits;
  type->attributes = modifiers->attributes;
  return type;
}

void Parser::reject_definition(const ast::TypeSpec& type) {
  const Decl* definition = type.definition;
  if (definition && (definition->kind != ast::DeclKind::Struct || definition->as<ast::StructDecl>().has_body))
    reject(type.loc, "a type cannot be defined here");
}

Specifiers* Parser::type_id(Specifiers* type, Exprs dimensions) {
  reject_definition(*type);
  type->dimensions = dimensions;
  return type;
}

Parser::Exprs Parser::add_dimension(Exprs outer, const Token& bracket, const Expr* size) {
  if (outer.size() == kMaxDimensions) exceed(bracket.loc, kTooManyDimensions, kMaxDimensions);
  return with_last(arena(), outer, size);
}

// Attributes -----------------------------------------------------------------

u32 Parser::add_attribute(PathValue name, Exprs arguments) {
  return attributes.add(
      {name.parts[0].loc, name.count > 1 ? name.parts[0].name : Name(), name.last().name, arguments});
}

Parser::Attributes Parser::concatenate(Attributes first, Attributes second) {
  if (second.empty()) return first;
  if (first.empty()) return second;
  if (first.size() > ast::kMaxNesting) exceed(second[0].loc, kNestedTooDeeply, ast::kMaxNesting);
  Vec<ast::Attribute> all(arena(), first);
  all.append(second);
  return all.list();
}

Specifiers* Parser::attach(Attributes more, Specifiers* type) {
  type->attributes = concatenate(type->attributes, more);
  return type;
}

// The tree is const only to later phases, so these two may reach into a child.
ast::Stmt* Parser::attach(Attributes more, Stmt* stmt) {
  if (stmt->kind == ast::StmtKind::Decl) {
    attach(more, const_cast<Decl*>(stmt->as<ast::DeclStmt>().decl));
  } else {
    stmt->attributes = more;
  }
  return stmt;
}

ast::Decl* Parser::attach(Attributes more, Decl* decl) {
  Decl* target = decl;
  while (target && target->kind == ast::DeclKind::Template)
    target = const_cast<Decl*>(target->as<ast::TemplateDecl>().inner);
  if (target) target->attributes = concatenate(more, target->attributes);
  return decl;
}

// Statements -----------------------------------------------------------------

ast::Stmt* Parser::plain_statement(ast::StmtKind kind, const Token& token) {
  return arena().make<Stmt>(ast::Node<ast::StmtKind>{kind, token.loc});
}

ast::Stmt* Parser::statement(const Expr* expr) {
  auto* stmt = make<ast::ExprStmt>(expr->loc);
  stmt->expr = expr;
  return stmt;
}

ast::Stmt* Parser::statement(const Decl* decl) {
  auto* stmt = make<ast::DeclStmt>(decl->loc);
  stmt->decl = decl;
  return stmt;
}

ast::Stmt* Parser::block(const Token& opening, u32 start, const Token& closing) {
  auto* stmt = make<ast::BlockStmt>(opening.loc);
  stmt->body = stmts.take(start);
  stmt->closing_brace = closing.loc;
  return stmt;
}

ast::Stmt* Parser::label(const Token& keyword, const Expr* value) {
  auto* stmt = make<ast::CaseStmt>(keyword.loc);
  stmt->value = value;
  return stmt;
}

/// The braces that `switch (x) case 0: f();` leaves out.
ast::Stmt* Parser::labelled(u32 labels, const Stmt* stmt) {
  const Token opening(TOKEN_END, stmts.last()->loc);
  stmts.add(stmt);
  return block(opening, labels, Token(TOKEN_END, stmt->loc));
}

u32 Parser::add_arm(const Token& keyword, ast::Condition condition, const Token& closing, const Stmt* body) {
  if (body->kind == ast::StmtKind::Empty && body->loc.offset == closing.loc.offset + 1 &&
      !Sources::is_in_macro(body->loc))
    context_.diagnostics.report(body->loc, kEmptyBody);
  return arms.add({keyword.loc, condition, body});
}

ast::Stmt* Parser::if_statement(u32 start, const Stmt* otherwise) {
  const List<ast::IfArm> chain = arms.take(start);
  auto* stmt = make<ast::IfStmt>(chain[0].loc);
  stmt->arms = chain;
  stmt->otherwise = otherwise;
  return stmt;
}

ast::Stmt* Parser::loop(const Token& keyword, const Stmt* init, ast::Condition condition, const Expr* step,
                        const Stmt* body) {
  auto* stmt = make<ast::LoopStmt>(keyword.loc);
  stmt->init = init && init->kind != ast::StmtKind::Empty ? init : nullptr;
  stmt->condition = condition;
  stmt->step = step;
  stmt->body = body;
  stmt->tests_last = keyword.kind == TOKEN_DO;
  return stmt;
}

ast::Stmt* Parser::switch_statement(const Token& keyword, ast::Condition selector, const Stmt* body) {
  auto* stmt = make<ast::SwitchStmt>(keyword.loc);
  stmt->selector = selector;
  stmt->body = body;
  return stmt;
}

ast::Stmt* Parser::return_statement(const Token& keyword, const Expr* value) {
  auto* stmt = make<ast::ReturnStmt>(keyword.loc);
  stmt->value = value;
  return stmt;
}

}  // namespace refract::frontend
