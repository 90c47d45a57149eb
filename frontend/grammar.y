// HLSL 2018 and 2021. The grammar is LALR(1) with no conflicts, because the classifier has already
// told types from names and template brackets from comparisons. Actions only build nodes.

%require "3.6"
%expect 0
%define api.pure full
%define api.prefix {refract_yy}
%define api.token.prefix {TOKEN_}
%define api.token.raw
%define api.value.type {refract::frontend::ParseValue}
%define parse.error custom
%param {refract::frontend::Parser& p}

%code requires {
namespace refract::frontend {
class Parser;
union ParseValue;
}
}

%code {
#include "frontend/parser.h"

using namespace refract;
using namespace refract::frontend;
using enum ast::BinaryOp;
using enum ast::UnaryOp;

// The stacks grow in the arena.
#define REFRACT_YYSTYPE_IS_TRIVIAL 1
#define YYINITDEPTH 100
#define YYMAXDEPTH 3200
#define YYMALLOC(size) p.arena().allocate(size)
#define YYCOPY(to, from, count) std::memcpy(static_cast<void*>(to), from, (count) * sizeof *(from))
#define YYFREE(block) static_cast<void>(block)

// Looking for an `else` reads the next token while the scope of the `if` is still open.
#define LEAVE_SCOPE() \
  do { \
    p.leave(); \
    if (yychar == TOKEN_NAME || yychar == TOKEN_TYPE) yychar = p.tokens().classify_again(); \
  } while (false)

#define RECOVER(sequence) \
  do { \
    if (p.recover(sequence)) yyclearin; \
    else if ((yychar = p.tokens().recent().kind) == TOKEN_END) YYABORT; \
    yyerrok; \
  } while (false)

static int yylex(ParseValue* value, Parser& p) {
  const Token& token = p.next_token();
  value->copy_words(token);
  return token.kind;
}

// With custom errors, Bison calls this only when its stack is full.
static void yyerror(Parser& p, const char*) { p.report_full_stack(); }
}

// The order matters twice: the preprocessor looks closely at everything up to HASH,
// and everything from WORD on is a word.
%token END 0 "end of file"
%token OPEN_COMMENT TOO_LONG HASH "#"
%token PASTE "##" PRAGMA STRAY ELLIPSIS "..." ARROW "->"
%token <token>
  NUMBER "number" STRING "string" CHARACTER "character"
  LEFT_PAREN "(" RIGHT_PAREN ")" LEFT_BRACKET "[" RIGHT_BRACKET "]" LEFT_BRACE "{" RIGHT_BRACE "}"
  LEFT_ANGLE "template <" RIGHT_ANGLE "template >" SCOPE "::" GLOBAL_SCOPE "leading ::"
  SEMICOLON ";" COMMA "," DOT "." QUESTION "?" COLON ":" ASSIGN "=" COMPOUND_ASSIGN "compound assignment"
  PLUS "+" MINUS "-" STAR "*" SLASH "/" PERCENT "%" SHIFT_LEFT "<<" SHIFT_RIGHT ">>"
  AMPERSAND "&" BAR "|" CARET "^" LESS "<" LESS_EQUAL "<=" GREATER ">" GREATER_EQUAL ">="
  EQUAL "==" NOT_EQUAL "!=" AND "&&" OR "||" NOT "!" TILDE "~" INCREMENT "++" DECREMENT "--"
  WORD PARAMETER VA_OPT ACCESS TECHNIQUE
  NAME "name" TYPE "type" MODIFIER "modifier" LONE_SIGN "lone signed or unsigned"
  BOOLEAN "true or false" EFFECT_VALUE "effect value"
  BREAK "break" CASE "case" CBUFFER "cbuffer" CONTINUE "continue" DECLTYPE "decltype" DEFAULT "default"
  DISCARD "discard" DO "do" ELSE "else" ELSE_IF "else if" ENUM "enum" FOR "for" IF "if" NAMESPACE "namespace"
  OPERATOR "operator" RETURN "return" SIZEOF "sizeof" STATIC_ASSERT "static_assert"
  STATIC_CAST "static_cast" STRUCT "struct" SWITCH "switch" TEMPLATE "template" THIS "this"
  TYPENAME "typename" USING "using" WHILE "while"

%type <token> word optional_word operator_name overloadable template_kind
%type <path> path type_path name_path compound_name qualifier type_part compound_part
%type <type> type bare_type simple_type modifiers type_id alias_type enum_base
%type <argument> template_argument
%type <expr> expr full_expr optional_expr initializer optional_initializer optional_default
%type <expr> bit_width strings
%type <exprs> arguments dimensions
%type <condition> condition optional_condition
%type <attributes> attributes optional_attributes
%type <stmt> statement bare_statement simple_statement label block body
%type <decl> declaration bare_declaration local_declaration
%type <variables> variables variable_name condition_name
%type <function> function_name function_head
%type <record> struct_head struct_definition
%type <enumeration> enum_head enum_definition
%type <suffix> suffix
%type <sequence> declarations statements
%type <start> expr_list initializer_list template_arguments template_argument_list attribute_groups
%type <start> labels if_arms parameters parameter_list template_parameters template_parameter_list
%type <start> enumerators base_list slots slot_list slot attribute_group attribute_list attribute
%type <start> parameter template_parameter namespace_body
%type <flag> optional_const

%precedence SHORTER  // Marks a rule that gives way to a longer reading.
%precedence "else" "else if" ":"
%right "=" COMPOUND_ASSIGN "?"
%left "||"
%left "&&"
%left "|"
%left "^"
%left "&"
%left "==" "!="
%left "<" "<=" ">" ">="
%left "<<" ">>"
%left "+" "-"
%left "*" "/" "%"
%precedence PREFIX
%precedence "++" "--" "." "[" "("
%precedence SIZEOF_TYPE

%%

// Bison counts errors whether or not anyone asks.
unit: declarations { p.finish_unit($1); static_cast<void>(yynerrs); }

// Names ----------------------------------------------------------------------

word: NAME | TYPE

optional_word:
  %empty { $$ = Token{}; }
| word

path: name_path | type_path

type_path:
  type_part
| qualifier type_part { $$ = p.join($1, $2); }

name_path:
  NAME { $$ = p.path($1); }
| compound_name

compound_name:
  compound_part
| qualifier NAME          { $$ = p.join($1, p.path($2)); }
| qualifier compound_part { $$ = p.join($1, $2); }

qualifier:
  GLOBAL_SCOPE   { $$ = PathValue{.is_global = true}; }
| type_path "::"

type_part:
  TYPE                    { $$ = p.path($1); }
| TYPE template_arguments { $$ = p.path($1, $2); }
| "decltype" "(" full_expr ")" { $$ = p.type_of($1, $3); }

compound_part:
  NAME template_arguments { $$ = p.path($1, $2); }
| operator_name           { $$ = p.path($1); }
| operator_name template_arguments { $$ = p.path($1, $2); }

operator_name:
  "operator" overloadable { $$ = p.operator_name($1, $2.spelling()); }
| "operator" "(" ")"      { $$ = p.operator_name($1, "()"); }
| "operator" "[" "]"      { $$ = p.operator_name($1, "[]"); }

overloadable:
  "+" | "-" | "*" | "/" | "%" | "<<" | ">>" | "&" | "|" | "^" | "<" | "<=" | ">" | ">=" | "==" | "!="
| "&&" | "||" | "!" | "~" | "++" | "--" | "=" | COMPOUND_ASSIGN | ","

template_arguments:
  LEFT_ANGLE RIGHT_ANGLE                        { $$ = p.template_args.size(); }
| LEFT_ANGLE template_argument_list RIGHT_ANGLE { $$ = $2; }

template_argument_list:
  template_argument                            { $$ = p.template_args.add($1); }
| template_argument_list "," template_argument { p.template_args.add($3); $$ = $1; }

template_argument:
  type_id { $$ = {.type = $1}; }
| expr    { $$ = {.value = $1}; }

// Types ----------------------------------------------------------------------

type:
  bare_type
| modifiers bare_type { $$ = p.merge($1, $2); }
| type MODIFIER       { $$ = p.modify($1, $2); }

modifiers:
  MODIFIER             { $$ = p.modify(nullptr, $1); }
| modifiers MODIFIER   { $$ = p.modify($1, $2); }
| modifiers attribute_group { $$ = p.attach(p.attributes.take($2), $1); }

bare_type:
  simple_type
| struct_definition                               { $$ = p.type($1); }
| enum_definition                                 { $$ = p.type($1); }
| "struct" optional_attributes path %prec SHORTER { $$ = p.elaborated_type($1, $3); }
| "enum" path %prec SHORTER                       { $$ = p.elaborated_enum($2); }

simple_type:
  type_path { $$ = p.type($1); }
| LONE_SIGN { $$ = p.implicit_int($1); }

type_id: type dimensions { $$ = p.type_id($1, $2); }

dimensions:
  %empty                           { $$ = {}; }
| dimensions "[" optional_expr "]" { $$ = p.add_dimension($1, $2, $3); }

// Attributes -----------------------------------------------------------------

optional_attributes:
  %empty { $$ = {}; }
| attributes

attributes: attribute_groups { $$ = p.attributes.take($1); }

attribute_groups:
  attribute_group
| attribute_groups attribute_group

attribute_group:
  "[" attribute_list "]"         { $$ = $2; }
| "[" "[" attribute_list "]" "]" { $$ = $3; }

attribute_list:
  attribute
| attribute_list "," attribute

attribute:
  path           { $$ = p.add_attribute($1, {}); }
| path arguments { $$ = p.add_attribute($1, $2); }

// Expressions ----------------------------------------------------------------

optional_expr:
  %empty { $$ = nullptr; }
| full_expr

full_expr:
  expr
| full_expr "," expr { $$ = p.binary($1, Comma, $2, $3); }

expr:
  NAME                          { $$ = p.reference(p.path($1)); }
| compound_name                 { $$ = p.reference($1); }
| NUMBER                        { $$ = p.literal($1); }
| CHARACTER                     { $$ = p.literal($1); }
| BOOLEAN                       { $$ = p.literal($1); }
| "this"                        { $$ = p.literal($1); }
| strings                       { p.finish_string($1); $$ = $1; }
| "(" full_expr ")"             { $$ = $2; $$->is_parenthesized = true; }
| simple_type arguments         { $$ = p.construct($1, $2); }
| expr "(" ")"                  { $$ = p.call($1, {}); }
| expr "(" expr_list ")"        { $$ = p.call($1, p.exprs.take($3)); }
| expr "[" full_expr "]"        { $$ = p.index($1, $2, $3); }
| expr "." name_path            { $$ = p.member($1, $3); }
| expr "++"                     { $$ = p.unary(PostIncrement, $2, $1); }
| expr "--"                     { $$ = p.unary(PostDecrement, $2, $1); }
| "++" expr %prec PREFIX        { $$ = p.unary(PreIncrement, $1, $2); }
| "--" expr %prec PREFIX        { $$ = p.unary(PreDecrement, $1, $2); }
| "+" expr %prec PREFIX         { $$ = p.unary(Plus, $1, $2); }
| "-" expr %prec PREFIX         { $$ = p.unary(Negate, $1, $2); }
| "!" expr %prec PREFIX         { $$ = p.unary(Not, $1, $2); }
| "~" expr %prec PREFIX         { $$ = p.unary(Complement, $1, $2); }
| "sizeof" expr %prec PREFIX    { $$ = p.size_of($1, {.value = $2}); }
| "sizeof" "(" type_id ")" %prec SIZEOF_TYPE { $$ = p.size_of($1, {.type = $3}); }
| "(" type_id ")" expr %prec PREFIX          { $$ = p.cast($1, $2, $4); }
| "static_cast" LEFT_ANGLE type_id RIGHT_ANGLE "(" full_expr ")" { $$ = p.cast($1, $3, $6); }
| expr "*" expr                 { $$ = p.binary($1, Multiply, $2, $3); }
| expr "/" expr                 { $$ = p.binary($1, Divide, $2, $3); }
| expr "%" expr                 { $$ = p.binary($1, Remainder, $2, $3); }
| expr "+" expr                 { $$ = p.binary($1, Add, $2, $3); }
| expr "-" expr                 { $$ = p.binary($1, Subtract, $2, $3); }
| expr "<<" expr                { $$ = p.binary($1, ShiftLeft, $2, $3); }
| expr ">>" expr                { $$ = p.binary($1, ShiftRight, $2, $3); }
| expr "<" expr                 { $$ = p.binary($1, Less, $2, $3); }
| expr "<=" expr                { $$ = p.binary($1, LessEqual, $2, $3); }
| expr ">" expr                 { $$ = p.binary($1, Greater, $2, $3); }
| expr ">=" expr                { $$ = p.binary($1, GreaterEqual, $2, $3); }
| expr "==" expr                { $$ = p.binary($1, Equal, $2, $3); }
| expr "!=" expr                { $$ = p.binary($1, NotEqual, $2, $3); }
| expr "&" expr                 { $$ = p.binary($1, BitAnd, $2, $3); }
| expr "^" expr                 { $$ = p.binary($1, BitXor, $2, $3); }
| expr "|" expr                 { $$ = p.binary($1, BitOr, $2, $3); }
| expr "&&" expr                { $$ = p.binary($1, LogicalAnd, $2, $3); }
| expr "||" expr                { $$ = p.binary($1, LogicalOr, $2, $3); }
| expr "?" full_expr ":" expr %prec "?" { $$ = p.conditional($1, $2, $3, $5); }
| expr "=" expr                 { $$ = p.assign($1, $2, $3); }
| expr COMPOUND_ASSIGN expr     { $$ = p.assign($1, $2, $3); }

strings:
  STRING         { $$ = p.begin_string($1); }
| strings STRING { p.continue_string($2); $$ = $1; }

arguments:
  "(" ")"           { $$ = {}; }
| "(" expr_list ")" { $$ = p.exprs.take($2); }

expr_list:
  expr               { $$ = p.exprs.add($1); }
| expr_list "," expr { p.exprs.add($3); $$ = $1; }

initializer:
  expr
| "{" "}"                                 { $$ = p.init_list($1, {}); }
| "{" initializer_list optional_comma "}" { $$ = p.init_list($1, p.exprs.take($2)); }

initializer_list:
  initializer                      { $$ = p.exprs.add($1); }
| initializer_list "," initializer { p.exprs.add($3); $$ = $1; }

optional_comma: %empty | ","

// Statements -----------------------------------------------------------------

block: "{" { p.enter_block(); } statements "}" { $$ = p.block($1, $3.start, $4); p.leave(); }

statements:
  %empty               { $$ = p.begin_sequence(p.stmts.size()); }
| statements statement { p.stmts.add($2); $$ = $1; }
| statements label     { p.stmts.add($2); $$ = $1; }
| statements error     { RECOVER($1); $$ = $1; }

label:
  "case" expr ":" { $$ = p.label($1, $2); }
| "default" ":"   { $$ = p.label($1, nullptr); }

statement:
  bare_statement
| attributes bare_statement { $$ = p.attach($1, $2); }

bare_statement:
  simple_statement
| block
| if_arms %prec SHORTER    { $$ = p.if_statement($1, nullptr); LEAVE_SCOPE(); }
| if_arms "else" body      { $$ = p.if_statement($1, $3); LEAVE_SCOPE(); }
| "for" scope "(" simple_statement optional_condition ";" optional_expr ")" body
                           { $$ = p.loop($1, $4, $5, $7, $9); LEAVE_SCOPE(); }
| "while" scope "(" condition ")" body
                           { $$ = p.loop($1, nullptr, $4, nullptr, $6); LEAVE_SCOPE(); }
| "do" scope body "while" "(" full_expr ")" ";"
                           { $$ = p.loop($1, nullptr, {.expr = $6}, nullptr, $3); LEAVE_SCOPE(); }
| "switch" scope "(" condition ")" body
                           { $$ = p.switch_statement($1, $4, $6); LEAVE_SCOPE(); }
| "return" optional_expr ";" { $$ = p.return_statement($1, $2); }
| "break" ";"              { $$ = p.plain_statement(ast::StmtKind::Break, $1); }
| "continue" ";"           { $$ = p.plain_statement(ast::StmtKind::Continue, $1); }
| "discard" ";"            { $$ = p.plain_statement(ast::StmtKind::Discard, $1); }

body:
  statement
| labels statement { $$ = p.labelled($1, $2); }

labels:
  label        { $$ = p.stmts.add($1); }
| labels label { p.stmts.add($2); $$ = $1; }

simple_statement:
  ";"               { $$ = p.plain_statement(ast::StmtKind::Empty, $1); }
| full_expr ";"     { $$ = p.statement($1); }
| local_declaration { $$ = p.statement($1); }

// Left recursion keeps a chain flat, on Bison's stack as in the tree.
if_arms:
  "if" scope "(" condition ")" body        { $$ = p.add_arm($1, $4, $5, $6); }
| if_arms "else if" "(" condition ")" body { p.add_arm($2, $4, $5, $6); $$ = $1; }

scope: %empty { p.enter(Scopes::Kind::Block); }

optional_condition:
  %empty { $$ = {}; }
| condition

condition:
  full_expr                      { $$ = {.expr = $1}; }
| condition_name "=" initializer { p.finish_declarator({}, nullptr, $3); $$ = {.variable = p.finish($1)}; }

condition_name: type word { $$ = p.add_variable(p.begin_variables($1), p.path($2)); }

// Declarations ---------------------------------------------------------------

declarations:
  %empty                   { $$ = p.begin_sequence(p.decls.size()); }
| declarations declaration { if ($2) p.decls.add($2); $$ = $1; }
| declarations ";"
| declarations error       { RECOVER($1); $$ = $1; }

declaration:
  bare_declaration
| attributes bare_declaration { $$ = p.attach($1, $2); }

bare_declaration:
  local_declaration
| function_head block { $1->body = &$2->as<ast::BlockStmt>(); $$ = $1; p.leave(); }
| "cbuffer" optional_word suffix "{" { p.enter(Scopes::Kind::Transparent); } declarations "}"
    { $$ = p.buffer($1, $2, $3, $6.start); p.leave(); }
| "namespace" optional_word { p.enter_namespace($2); } namespace_body
    { $$ = p.namespace_decl($1, $2, $4); p.leave(); }
| "namespace" word "=" path ";"
    { $$ = p.namespace_alias($1, $2, $4); }
| "template" LEFT_ANGLE { p.enter(Scopes::Kind::Template); } template_parameters RIGHT_ANGLE declaration
    { $$ = p.template_decl($1, $4, $6); p.leave(); }
// An explicit instantiation asks for nothing that a use would not.
| "template" local_declaration { $$ = nullptr; }

namespace_body:
  "{" declarations "}" { $$ = $2.start; }
| "::" word { p.enter_namespace($2); } namespace_body { $$ = p.decls.add(p.namespace_decl($1, $2, $4)); p.leave(); }

local_declaration:
  type ";"                        { $$ = p.type_declaration($1); }
| variables ";"                   { $$ = p.finish($1); }
| "enum" "struct" path enum_base ";" { $$ = p.begin_enum($1, true, $3, $4); }
| "enum" path ":" simple_type ";"    { $$ = p.begin_enum($1, false, $2, $4); }
| function_head ";"               { $$ = $1; p.leave(); }
| "using" path optional_attributes "=" alias_type ";" { $$ = p.attach($3, p.alias($2, $5)); }
| "using" path ";"                { $$ = p.using_decl($1, $2, false); }
| "using" "namespace" path ";"    { $$ = p.using_decl($1, $3, true); }
| "static_assert" "(" expr ")" ";" { $$ = p.static_assertion($1, $3, nullptr); }
| "static_assert" "(" expr "," strings ")" ";" { p.finish_string($5); $$ = p.static_assertion($1, $3, $5); }

alias_type:
  type_id
| name_path { $$ = p.type($1); }

variables:
  variable_name dimensions suffix optional_initializer { p.finish_declarator($2, $3, $4); $$ = $1; }
| type ":" bit_width          { $$ = p.add_padding(p.begin_variables($1), $2, $3); }
| variables "," ":" bit_width { $$ = p.add_padding($1, $3, $4); }

// Reduced before the initializer is read, since the name is in scope there.
variable_name:
  type path          { $$ = p.add_variable(p.begin_variables($1), $2); }
| variables "," path { $$ = p.add_variable($1, $3); }

optional_initializer:
  %empty           { $$ = nullptr; }
| "=" initializer  { $$ = $2; }
| "=" EFFECT_VALUE { $$ = nullptr; }
| "{"              { p.tokens().skip_effect_block(); $$ = nullptr; }

suffix:
  %empty                        { $$ = nullptr; }
| suffix ":" bit_width          { $$ = p.add_semantic_or_width($1, $3); }
| suffix ":" TYPE               { $$ = p.add_semantic($1, $3.name, $3.loc); }
| suffix ":" word "(" slots ")" { $$ = p.add_placement($1, $3, $5); }
| suffix "<"                    { p.tokens().skip_effect_block(); $$ = $1; }

// Narrower than `expr`, which would swallow what may follow a semantic.
bit_width:
  NUMBER                   { $$ = p.literal($1); }
| name_path                { $$ = p.reference($1); }
| "(" full_expr ")"        { $$ = $2; }
| "sizeof" "(" type_id ")" { $$ = p.size_of($1, {.type = $3}); }
| bit_width "+" bit_width  { $$ = p.binary($1, Add, $2, $3); }
| bit_width "-" bit_width  { $$ = p.binary($1, Subtract, $2, $3); }
| bit_width "*" bit_width  { $$ = p.binary($1, Multiply, $2, $3); }
| bit_width "/" bit_width  { $$ = p.binary($1, Divide, $2, $3); }
| bit_width "<<" bit_width { $$ = p.binary($1, ShiftLeft, $2, $3); }

slots:
  %empty { $$ = p.slots.size(); }
| slot_list

slot_list: slot | slot_list "," slot

slot:
  word              { $$ = p.slots.add({$1}); }
| word "." word     { $$ = p.slots.add({$1, $3.name}); }
| word "[" expr "]" { $$ = p.slots.add({$1, {}, $3}); }

// Functions ------------------------------------------------------------------

function_head:
  function_name parameters ")" dimensions optional_const suffix { $$ = p.finish_head($1, $2, $4, $5, $6); }

function_name:
  type path "("       { $$ = p.begin_function($1, $2); }
| "operator" type "(" { $$ = p.begin_function($2, p.path($1)); }
| modifiers "operator" type "(" { $$ = p.begin_function(p.merge($1, $3), p.path($2)); }

optional_const:
  %empty   { $$ = false; }
| MODIFIER { $$ = p.expect_const($1); }

parameters:
  %empty { $$ = p.parameters.size(); }
| parameter_list

parameter_list:
  parameter
| parameter_list "," parameter

parameter:
  optional_attributes type optional_word dimensions suffix optional_default
    { $$ = p.add_parameter($1, $2, $3, $4, $5, $6); }

optional_default:
  %empty          { $$ = nullptr; }
| "=" initializer { $$ = $2; }

template_parameters:
  %empty { $$ = p.template_parameters.size(); }
| template_parameter_list

template_parameter_list:
  template_parameter
| template_parameter_list "," template_parameter

template_parameter:
  "typename" optional_word                { $$ = p.add_template_parameter($1.loc, nullptr, $2, {}); }
| "typename" optional_word "=" alias_type { $$ = p.add_template_parameter($1.loc, nullptr, $2, {.type = $4}); }
| type optional_word                      { $$ = p.add_template_parameter($1->loc, $1, $2, {}); }
| type optional_word "=" expr             { $$ = p.add_template_parameter($1->loc, $1, $2, {.value = $4}); }
| template_kind optional_word             { $$ = p.add_template_template_parameter($1.loc, $2, nullptr); }
| template_kind optional_word "=" alias_type { $$ = p.add_template_template_parameter($1.loc, $2, $4); }

// Its own parameters are not kept: the template that it stands for checks the arguments.
template_kind:
  "template" LEFT_ANGLE { p.enter(Scopes::Kind::Template); } template_parameters RIGHT_ANGLE "typename"
    { p.template_parameters.take($4); p.leave(); $$ = $1; }

// Structs and enums ----------------------------------------------------------

struct_definition: struct_head declarations "}" { $1->members = p.decls.take($2.start); $$ = $1; p.leave(); }

struct_head:
  "struct" optional_attributes "{"               { $$ = p.begin_struct($1, $2, {}, p.bases.size()); }
| "struct" optional_attributes ":" base_list "{" { $$ = p.begin_struct($1, $2, {}, $4); }
| "struct" optional_attributes path "{"          { $$ = p.begin_struct($1, $2, $3, p.bases.size()); }
| "struct" optional_attributes path ":" { p.announce_struct($3); } base_list "{"
                                                 { p.leave(); $$ = p.begin_struct($1, $2, $3, $6); }

base_list:
  path               { $$ = p.bases.add(p.type($1)); }
| base_list "," path { p.bases.add(p.type($3)); $$ = $1; }

enum_definition:
  enum_head "}"
| enum_head enumerators optional_comma "}" { $1->enumerators = p.enumerators.take($2); $$ = $1; }

enum_head:
  "enum" enum_base "{"               { $$ = p.begin_enum($1, false, {}, $2); }
| "enum" path enum_base "{"          { $$ = p.begin_enum($1, false, $2, $3); }
| "enum" "struct" path enum_base "{" { $$ = p.begin_enum($1, true, $3, $4); }

enum_base:
  %empty                    { $$ = nullptr; }
| ":" simple_type           { $$ = $2; }
| ":" modifiers simple_type { $$ = p.merge($2, $3); }

enumerators:
  word optional_default                 { $$ = p.add_enumerator($<enumeration>0, $1, $2); }
| enumerators "," word optional_default { p.add_enumerator($<enumeration>0, $3, $4); $$ = $1; }

%%

static int yyreport_syntax_error(const yypcontext_t* context, Parser& p) {
  yysymbol_kind_t symbols[YYNTOKENS];
  const int count = yypcontext_expected_tokens(context, symbols, YYNTOKENS);
  TokenKind expected[YYNTOKENS];
  for (int i = 0; i < count; ++i) expected[i] = static_cast<TokenKind>(symbols[i]);
  p.report_syntax_error({expected, static_cast<size_t>(count)});
  return 0;
}

string_view refract::frontend::name_of_kind(TokenKind kind) {
  return yysymbol_name(static_cast<yysymbol_kind_t>(kind));
}
