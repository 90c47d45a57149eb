#pragma once

#include <atomic>

#include "frontend/classifier.h"
#include "support/short_text.h"

namespace refract::frontend {

/// A path on Bison's stack, where every value is 16 bytes.
struct PathValue {
  const ast::PathPart* parts = nullptr;
  u32 count = 0;
  u16 is_global = 0;
  u16 token_flags = 0;

  ast::Path path() const { return {{parts, size_t{count}}, is_global != 0}; }
  const ast::PathPart& last() const { return parts[count - 1]; }
  /// One word, with no qualifier or arguments.
  bool is_simple() const { return count == 1 && !is_global && !parts[0].has_args; }
};

/// A type, with any attributes that were written among its modifiers.
struct Specifiers : ast::TypeSpec {
  List<ast::Attribute> attributes;
};

/// A run of statements or declarations, and what to go back to after a syntax error in one of them.
struct alignas(u64) Sequence {
  u32 start;
  ScopeId scope;
  u32 brackets;
};

struct OpenVariables {
  ast::VariablesDecl* decl;
  u32 start;
};

/// An operand of `register` or `packoffset`: `t0`, `c1.y` or `t0[2]`.
struct Slot {
  Token word;
  Name component;
  const ast::Expr* offset = nullptr;
};

union ParseValue {
  ParseValue() {}  // NOLINT(modernize-use-equals-default): a defaulted one would be deleted.
  ParseValue(const ParseValue&) = default;
  ~ParseValue() = default;

  ParseValue& operator=(const ParseValue& other) {
    copy_words(other);
    return *this;
  }

  /// One word at a time: a load that is wider than the store before it waits for that to reach the cache.
  template <typename T>
  void copy_words(const T& from) {
    for (size_t at = 0; at < sizeof from; at += sizeof(size_t)) {
      const auto word = word_at<size_t>(reinterpret_cast<const char*>(&from) + at);
      std::memcpy(reinterpret_cast<char*>(this) + at, &word, sizeof word);
      std::atomic_signal_fence(std::memory_order_seq_cst);
    }
  }

  Token token;
  PathValue path;
  Specifiers* type;
  ast::TemplateArg argument;
  ast::Expr* expr;
  List<const ast::Expr*> exprs;
  ast::Condition condition;
  List<ast::Attribute> attributes;
  ast::Stmt* stmt;
  ast::Decl* decl;
  OpenVariables variables;
  ast::FunctionDecl* function;
  ast::StructDecl* record;
  ast::EnumDecl* enumeration;
  ast::Declarator* suffix;  // Only its annotations and bit width; null if it has neither.
  Sequence sequence;
  size_t start;  // Of a list in a `Pending`.
  bool flag;
};

/// The items of every unfinished list of one kind. Lists nest, so one stack holds them all.
template <typename T>
class Pending {
 public:
  explicit Pending(Arena& arena) : items_(arena) {}

  u32 size() const { return items_.size(); }
  T& last() { return items_.back(); }

  /// Gives the item's position, which for a first item is the start of its list.
  u32 add(const T& item) {
    items_.push(item);
    return items_.size() - 1;
  }

  std::span<T> take(u32 start) {
    const std::span<T> list = items_.arena().template copy<T>(items_.list().subspan(start));
    items_.truncate(start);
    return list;
  }

 private:
  Vec<T> items_;
};

/// One stack for each kind of list in the grammar.
struct PendingLists {
  Arena& memory;
  Pending<const ast::Expr*> exprs{memory};
  Pending<const ast::Stmt*> stmts{memory};
  Pending<const ast::Decl*> decls{memory};
  Pending<const ast::TypeSpec*> bases{memory};
  Pending<ast::TemplateArg> template_args{memory};
  Pending<ast::Attribute> attributes{memory};
  Pending<ast::IfArm> arms{memory};
  Pending<ast::Parameter> parameters{memory};
  Pending<ast::TemplateParameter> template_parameters{memory};
  Pending<ast::Enumerator> enumerators{memory};
  Pending<Slot> slots{memory};
};

/// The state of one parse, and the actions of grammar.y. They build nodes, declare names
/// for the classifier, and hold the tree to its limits.
class Parser : public PendingLists {
 public:
  using Expr = ast::Expr;
  using Stmt = ast::Stmt;
  using Decl = ast::Decl;
  using Exprs = List<const Expr*>;
  using Attributes = List<ast::Attribute>;

  /// If `token_log` is set, it gets every token as the grammar saw it.
  Parser(Context& context, Preprocessor& preprocessor, Vec<Token>* token_log);

  /// Null if the grammar gave up.
  const ast::Unit* parse();

  Arena& arena() const { return memory; }
  Classifier& tokens() { return tokens_; }
  const Token& next_token() {
    const Token& token = tokens_.next();
    if (token_log_) token_log_->push(token);
    return token;
  }

  // parser.cpp: scopes, paths, types and statements.
  void enter(Scopes::Kind kind, bool is_deeper = true);
  void enter_block();
  void leave() { scopes_.leave(); }
  Sequence begin_sequence(u32 start) { return {start, scopes_.current(), tokens_.open_brackets()}; }
  void finish_unit(Sequence sequence) { unit_ = arena().make<ast::Unit>(decls.take(sequence.start)); }

  PathValue path(const Token& word) {
    return {arena().make<ast::PathPart>(word.name, word.loc), 1, false, word.flags};
  }
  PathValue path(const Token& word, u32 arguments);
  PathValue type_of(const Token& keyword, const Expr* operand);
  PathValue join(PathValue qualifier, PathValue last);
  Token operator_name(const Token& keyword, string_view symbol);

  Specifiers* type(PathValue path);
  Specifiers* type(const Decl* definition);
  Specifiers* elaborated_type(const Token& keyword, PathValue path);
  Specifiers* elaborated_enum(PathValue path);
  Specifiers* implicit_int(const Token& sign);
  Specifiers* modify(Specifiers* type, const Token& modifier);
  Specifiers* merge(const Specifiers* modifiers, Specifiers* type);
  Specifiers* type_id(Specifiers* type, Exprs dimensions);
  Exprs add_dimension(Exprs outer, const Token& bracket, const Expr* size);

  u32 add_attribute(PathValue name, Exprs arguments);
  Specifiers* attach(Attributes more, Specifiers* type);
  Stmt* attach(Attributes more, Stmt* stmt);
  Decl* attach(Attributes more, Decl* decl);

  Stmt* plain_statement(ast::StmtKind kind, const Token& token);
  Stmt* statement(const Expr* expr);
  Stmt* statement(const Decl* decl);
  Stmt* block(const Token& opening, u32 start, const Token& closing);
  Stmt* label(const Token& keyword, const Expr* value);
  Stmt* labelled(u32 labels, const Stmt* stmt);
  u32 add_arm(const Token& keyword, ast::Condition condition, const Token& closing, const Stmt* body);
  Stmt* if_statement(u32 start, const Stmt* otherwise);
  Stmt* loop(const Token& keyword, const Stmt* init, ast::Condition condition, const Expr* step,
             const Stmt* body);
  Stmt* switch_statement(const Token& keyword, ast::Condition selector, const Stmt* body);
  Stmt* return_statement(const Token& keyword, const Expr* value);

  // parse_expressions.cpp
  Expr* literal(const Token& token);
  Expr* begin_string(const Token& token);
  void continue_string(const Token& token);
  void finish_string(Expr* string);
  Expr* reference(PathValue path);
  Expr* member(const Expr* base, PathValue name);
  Expr* index(const Expr* base, const Token& bracket, const Expr* index);
  Expr* call(const Expr* callee, Exprs arguments);
  Expr* construct(const Specifiers* type, Exprs arguments);
  Expr* cast(const Token& first, const Specifiers* type, const Expr* operand);
  Expr* size_of(const Token& keyword, ast::TemplateArg operand);
  Expr* unary(ast::UnaryOp op, const Token& token, const Expr* operand);
  Expr* binary(const Expr* left, ast::BinaryOp op, const Token& token, const Expr* right);
  Expr* assign(const Expr* target, const Token& token, const Expr* value);
  Expr* conditional(const Expr* condition, const Token& token, const Expr* if_true, const Expr* if_false);
  Expr* init_list(const Token& brace, Exprs items);

  // parse_declarations.cpp
  Decl* type_declaration(Specifiers* type);
  OpenVariables begin_variables(const Specifiers* type);
  OpenVariables add_variable(OpenVariables variables, PathValue name);
  OpenVariables add_padding(OpenVariables variables, const Token& colon, const Expr* width);
  void finish_declarator(Exprs dimensions, const ast::Declarator* suffix, const Expr* initializer);
  Decl* finish(OpenVariables variables);

  ast::FunctionDecl* begin_function(const Specifiers* result, PathValue name);
  u32 add_parameter(Attributes more, const Specifiers* type, const Token& name, Exprs dimensions,
                    const ast::Declarator* suffix, const Expr* initializer);
  bool expect_const(const Token& modifier);
  ast::FunctionDecl* finish_head(ast::FunctionDecl* function, u32 start, Exprs dimensions, bool is_const,
                                 const ast::Declarator* suffix);

  /// Enters the scope of its bases, where it is already a type, as in `struct S : Base<S>`.
  void announce_struct(PathValue name);
  ast::StructDecl* begin_struct(const Token& keyword, Attributes more, PathValue name, u32 first_base);
  ast::EnumDecl* begin_enum(const Token& keyword, bool is_scoped, PathValue name, const Specifiers* base);
  u32 add_enumerator(const ast::EnumDecl* owner, const Token& name, const Expr* value);
  Decl* buffer(const Token& keyword, const Token& name, const ast::Declarator* suffix, u32 start);
  void enter_namespace(const Token& name);
  Decl* namespace_decl(const Token& keyword, const Token& name, u32 start);
  Decl* namespace_alias(const Token& keyword, const Token& name, PathValue target);
  Decl* alias(PathValue name, const Specifiers* type);
  Decl* using_decl(const Token& keyword, PathValue path, bool is_namespace);
  Decl* static_assertion(const Token& keyword, const Expr* condition, const Expr* message);
  u32 add_template_parameter(Loc loc, const Specifiers* type, const Token& name,
                             ast::TemplateArg default_arg);
  u32 add_template_template_parameter(Loc loc, const Token& name, const Specifiers* fallback);
  Decl* template_decl(const Token& keyword, u32 start, Decl* inner);

  // parse_annotations.cpp
  ast::Declarator* add_semantic(ast::Declarator* suffix, Name name, Loc loc);
  ast::Declarator* add_semantic_or_width(ast::Declarator* suffix, const Expr* value);
  ast::Declarator* add_placement(ast::Declarator* suffix, const Token& keyword, u32 start);

  // syntax_errors.cpp
  void report_syntax_error(List<TokenKind> expected);
  void report_full_stack();
  /// Skips what is left of the broken item. False if the latest token is still to be parsed.
  bool recover(Sequence sequence);

 private:
  template <typename Node>
  Node* make(Loc loc) {
    Node* node = arena().make<Node>();
    node->kind = Node::kKind;
    node->loc = loc;
    return node;
  }

  /// Reports that a limit was passed, and ends the parse.
  void exceed(Loc loc, const Error<1>& limit, u32 value);
  /// Reports what the grammar lets through but the language does not.
  void reject(Loc loc, string_view problem);
  void reject_definition(const ast::TypeSpec& type);

  Expr* with_height(Expr* expr, u32 tallest_child);
  Attributes concatenate(Attributes first, Attributes second);
  Name simple_name(PathValue path);
  ScopeId members_of(const ast::TypeSpec& type);
  /// `S::f` sees the members of `S`.
  void import_qualifiers(ScopeId into, PathValue name);
  void settle_semantic(const ast::TypeSpec& type, ast::Declarator& declarator);
  ast::Annotations annotations_without_width(const ast::Declarator* suffix);

  Context& context_;
  Preprocessor& preprocessor_;
  Vec<Token>* token_log_;
  Scopes scopes_{arena()};
  Classifier tokens_{context_, preprocessor_, scopes_};
  Pending<ast::Declarator> declarators_{arena()};
  Map<const Decl*, ScopeId> struct_scopes_{arena()};
  Text string_{arena()};

  Loc last_recovery_;
  Token definition_end_;          // The `}` of the latest struct or enum.
  bool lacks_semicolon_ = false;  // After that `}`, which is why the coming syntax error comes.
  const ast::Unit* unit_ = nullptr;
};

/// As the grammar names it.
string_view name_of_kind(TokenKind kind);

}  // namespace refract::frontend
