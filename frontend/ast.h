#pragma once

#include "support/loc.h"
#include "support/name.h"

/// The syntax tree: what was written, with nothing resolved. It is immutable, so a
/// template is parsed once and checked once for each instantiation.
namespace refract::ast {

struct Decl;
struct Expr;
struct TypeSpec;

/// The base of each family of nodes. `as<T>()` is a checked downcast.
template <typename KindEnum>
struct Node {
  using Kind = KindEnum;

  Kind kind;
  Loc loc;

  template <typename T>
  const T& as() const {
    assert(kind == T::kKind);
    return static_cast<const T&>(*this);
  }
};

// Names and types ------------------------------------------------------------

/// Exactly one of the two is set.
struct TemplateArg {
  const TypeSpec* type = nullptr;
  const Expr* value = nullptr;
};

/// `name` or `name<args>`. An operator function is named as in `operator+` and `operator[]`, and
/// `decltype(x)` is `__decltype<x>`.
struct PathPart {
  Name name;
  Loc loc;
  bool has_args = false;
  List<TemplateArg> args;

  bool is_decltype() const { return has_args && name == "__decltype"; }
};

/// Whether a function of this name is an operator, or a conversion.
bool is_operator(Name name);

/// `a::b<int>::c`, or `::a` when `is_global`.
struct Path {
  List<PathPart> parts;
  bool is_global = false;
};

enum class Modifier : u8 {
  Const,
  Static,
  Uniform,
  Extern,
  Shared,
  GroupShared,
  Volatile,
  Precise,
  Inline,
  Export,
  Explicit,
  Typedef,
  In,
  Out,  // `inout` sets both.
  RowMajor,
  ColumnMajor,
  Unsigned,
  Signed,
  Unorm,
  Snorm,
  GloballyCoherent,
  ReorderCoherent,
  Linear,
  Centroid,
  NoInterpolation,
  NoPerspective,
  Sample,
  Center,
  Primitive,   // point, line, triangle, lineadj, triangleadj
  MeshOutput,  // vertices, indices, primitives, payload
};

string_view spelling(Modifier modifier);

struct Modifiers {
  u32 bits = 0;

  bool has(Modifier modifier) const { return (bits >> static_cast<u32>(modifier) & 1U) != 0; }
  void add(Modifier modifier) { bits |= 1U << static_cast<u32>(modifier); }
};

enum class MatrixOrder : u8 { Unspecified, RowMajor, ColumnMajor };

/// Everything before a declarator, or a whole type in a cast or template argument.
struct TypeSpec {
  Loc loc;
  Modifiers modifiers;
  /// Empty when `definition` is set. `void` is a name like any other; a lone `unsigned` gets `int`.
  Path path;
  /// A struct or enum defined in place.
  const Decl* definition = nullptr;
  /// As in `(float[2][3])x`, outermost first. A null size is `[]`.
  List<const Expr*> dimensions;
  /// The `#pragma pack_matrix` in force here.
  MatrixOrder pragma_order = MatrixOrder::Unspecified;
};

/// `[name(args)]` or `[[scope::name(args)]]`.
struct Attribute {
  Loc loc;
  Name scope;
  Name name;
  List<const Expr*> args;
};

// Expressions ----------------------------------------------------------------

enum class ExprKind : u8 {
  Integer,
  Float,
  Bool,
  String,
  Path,
  This,
  Member,
  Index,
  Call,
  Construct,
  Cast,
  Unary,
  Binary,
  Assign,
  Conditional,
  InitList,
  Sizeof,
};

/// No expression is taller than this, and no statement or declaration is nested
/// deeper than `kMaxNesting`, so later phases may recurse on a small stack.
constexpr u32 kMaxExprHeight = 256;
constexpr u32 kMaxNesting = 64;
/// The exception is `a + b + c ...`: past this many operators it grows no taller, and must be walked with a
/// list.
constexpr u32 kMaxRun = 32;

/// `loc` is the operator, the member's name or the callee, whichever a caret should mark.
struct Expr : Node<ExprKind> {
  u16 height = 1;
  bool is_parenthesized = false;
};

struct IntegerExpr : Expr {
  static constexpr Kind kKind = Kind::Integer;
  u64 value = 0;
  bool has_unsigned_suffix = false;
  u8 long_suffixes = 0;  // 0, 1 for `l`, 2 for `ll`
  bool is_decimal = true;
};

struct FloatExpr : Expr {
  static constexpr Kind kKind = Kind::Float;
  enum class Suffix : u8 { None, Half, Float, Double };
  double value = 0;
  Suffix suffix = Suffix::None;
};

struct BoolExpr : Expr {
  static constexpr Kind kKind = Kind::Bool;
  bool value = false;
};

/// Adjacent literals are joined and escapes are decoded.
struct StringExpr : Expr {
  static constexpr Kind kKind = Kind::String;
  string_view value;
};

struct PathExpr : Expr {
  static constexpr Kind kKind = Kind::Path;
  Path path;
};

/// `base.name`, `base.Load<T>` or `base.Base::name`. Swizzles are members too.
struct MemberExpr : Expr {
  static constexpr Kind kKind = Kind::Member;
  const Expr* base = nullptr;
  Path member;
};

struct IndexExpr : Expr {
  static constexpr Kind kKind = Kind::Index;
  const Expr* base = nullptr;
  const Expr* index = nullptr;
};

struct CallExpr : Expr {
  static constexpr Kind kKind = Kind::Call;
  const Expr* callee = nullptr;
  List<const Expr*> args;
};

/// `float3(a, b)`
struct ConstructExpr : Expr {
  static constexpr Kind kKind = Kind::Construct;
  const TypeSpec* type = nullptr;
  List<const Expr*> args;
};

/// `(T)operand` or `static_cast<T>(operand)`
struct CastExpr : Expr {
  static constexpr Kind kKind = Kind::Cast;
  const TypeSpec* type = nullptr;
  const Expr* operand = nullptr;
};

enum class UnaryOp : u8 {
  Plus,
  Negate,
  Not,
  Complement,
  PreIncrement,
  PreDecrement,
  PostIncrement,
  PostDecrement
};

struct UnaryExpr : Expr {
  static constexpr Kind kKind = Kind::Unary;
  UnaryOp op = UnaryOp::Plus;
  const Expr* operand = nullptr;
};

enum class BinaryOp : u8 {
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  ShiftLeft,
  ShiftRight,
  BitAnd,
  BitOr,
  BitXor,
  Less,
  LessEqual,
  Greater,
  GreaterEqual,
  Equal,
  NotEqual,
  LogicalAnd,
  LogicalOr,
  Comma,
};

string_view spelling(UnaryOp op);
string_view spelling(BinaryOp op);

struct BinaryExpr : Expr {
  static constexpr Kind kKind = Kind::Binary;
  BinaryOp op = BinaryOp::Add;
  u8 run = 1;  // How many binary operators lie down its left side, up to `kMaxRun`.
  const Expr* left = nullptr;
  const Expr* right = nullptr;
};

/// `target = value`, or `target op= value` when `is_compound`.
struct AssignExpr : Expr {
  static constexpr Kind kKind = Kind::Assign;
  bool is_compound = false;
  BinaryOp op = BinaryOp::Add;
  const Expr* target = nullptr;
  const Expr* value = nullptr;
};

struct ConditionalExpr : Expr {
  static constexpr Kind kKind = Kind::Conditional;
  const Expr* condition = nullptr;
  const Expr* if_true = nullptr;
  const Expr* if_false = nullptr;
};

struct InitListExpr : Expr {
  static constexpr Kind kKind = Kind::InitList;
  List<const Expr*> items;
};

struct SizeofExpr : Expr {
  static constexpr Kind kKind = Kind::Sizeof;
  TemplateArg operand;
};

// Statements -----------------------------------------------------------------

/// Empty, Break, Continue and Discard are plain `Stmt`s.
enum class StmtKind : u8 {
  Empty,
  Block,
  Expr,
  Decl,
  If,
  Loop,
  Switch,
  Case,
  Return,
  Break,
  Continue,
  Discard
};

struct Stmt : Node<StmtKind> {
  List<Attribute> attributes;
};

struct BlockStmt : Stmt {
  static constexpr Kind kKind = Kind::Block;
  List<const Stmt*> body;
  Loc closing_brace;
};

struct ExprStmt : Stmt {
  static constexpr Kind kKind = Kind::Expr;
  const Expr* expr = nullptr;
};

struct DeclStmt : Stmt {
  static constexpr Kind kKind = Kind::Decl;
  const Decl* decl = nullptr;
};

/// An expression, or one initialized variable as in `if (int n = count())`. Neither in `for (;;)`.
struct Condition {
  const Expr* expr = nullptr;
  const Decl* variable = nullptr;
};

struct IfArm {
  Loc loc;
  Condition condition;
  const Stmt* body = nullptr;
};

/// An `else if` chain is flat, however long.
struct IfStmt : Stmt {
  static constexpr Kind kKind = Kind::If;
  List<IfArm> arms;
  const Stmt* otherwise = nullptr;
};

/// `for`, `while`, or `do` when `tests_last`.
struct LoopStmt : Stmt {
  static constexpr Kind kKind = Kind::Loop;
  const Stmt* init = nullptr;
  Condition condition;
  const Expr* step = nullptr;
  const Stmt* body = nullptr;
  bool tests_last = false;
};

struct SwitchStmt : Stmt {
  static constexpr Kind kKind = Kind::Switch;
  Condition selector;
  const Stmt* body = nullptr;
};

/// A label is a statement of its own, followed in its block by what it labels.
struct CaseStmt : Stmt {
  static constexpr Kind kKind = Kind::Case;
  const Expr* value = nullptr;  // Null for `default`.
};

struct ReturnStmt : Stmt {
  static constexpr Kind kKind = Kind::Return;
  const Expr* value = nullptr;
};

// Declarations ---------------------------------------------------------------

/// `register(t3, space1)`, `register(c2)` or `register(space1)`. Of several, the one with no profile.
struct Register {
  Loc loc;          // Nowhere when there is no register.
  char letter = 0;  // Lower case; zero when only a space is given.
  u32 index = 0;
  u32 space = 0;
};

/// What may follow a colon.
struct Annotations {
  Name semantic;
  Loc semantic_loc;
  Register binding;
  Loc packoffset_loc;
  u32 packoffset_bytes = 0;
};

struct Declarator {
  Loc loc;
  Name name;                     // None for an unnamed parameter or bit-field.
  Path qualifier;                // `S` in `int S::count = 1`.
  List<const Expr*> dimensions;  // Outermost first. A null size is `[]`.
  Annotations annotations;
  const Expr* bit_width = nullptr;
  const Expr* initializer = nullptr;  // Or a parameter's default.
  List<TemplateArg> specialization;   // `<T, T>` in `template <class T> static const bool same<T, T>`.
};

enum class DeclKind : u8 {
  Variables,
  Function,
  Struct,
  Enum,
  Buffer,
  Namespace,
  Using,
  Template,
  StaticAssert
};

struct Decl : Node<DeclKind> {
  List<Attribute> attributes;
};

/// Variables, fields or, with `Modifier::Typedef`, type names. `struct S {...};` and
/// `enum E {...};` are this with no declarators.
struct VariablesDecl : Decl {
  static constexpr Kind kKind = Kind::Variables;
  const TypeSpec* type = nullptr;
  List<Declarator> declarators;
};

struct Parameter {
  List<Attribute> attributes;
  const TypeSpec* type = nullptr;
  Declarator declarator;
};

struct FunctionDecl : Decl {
  static constexpr Kind kKind = Kind::Function;
  const TypeSpec* result = nullptr;
  /// `f`, `S::f` or, in a specialization, `f<int>`. `operator T()` is named `operator`, with `T` as its
  /// result.
  Path name;
  List<Parameter> parameters;           // `(void)` is empty.
  List<const Expr*> result_dimensions;  // `float f()[2]`
  Annotations annotations;
  bool is_const = false;

  const BlockStmt* body = nullptr;
};

/// `struct`, `class` or `interface`. Access specifiers are dropped.
struct StructDecl : Decl {
  static constexpr Kind kKind = Kind::Struct;
  PathPart name;   // No name if anonymous; has arguments in a specialization.
  Path qualifier;  // `a` in `struct a::S {...}`.
  List<const TypeSpec*> bases;
  List<const Decl*> members;
  bool has_body = false;
  bool is_interface = false;
};

struct Enumerator {
  Loc loc;
  Name name;
  const Expr* value = nullptr;
};

struct EnumDecl : Decl {
  static constexpr Kind kKind = Kind::Enum;
  Name name;
  bool is_scoped = false;
  const TypeSpec* underlying = nullptr;
  List<Enumerator> enumerators;
};

/// `cbuffer`, or `tbuffer` when `is_texture_buffer`.
struct BufferDecl : Decl {
  static constexpr Kind kKind = Kind::Buffer;
  Name name;
  bool is_texture_buffer = false;
  Annotations annotations;
  List<const Decl*> members;
};

struct NamespaceDecl : Decl {
  static constexpr Kind kKind = Kind::Namespace;
  Name name;  // None if anonymous.
  List<const Decl*> members;
};

/// `using alias = type;`, `using namespace path;` or `using path;`.
struct UsingDecl : Decl {
  static constexpr Kind kKind = Kind::Using;
  Name alias;
  const TypeSpec* type = nullptr;
  Path path;
  bool is_namespace = false;
};

struct TemplateParameter {
  Loc loc;
  Name name;
  const TypeSpec* value_type = nullptr;  // Null for `typename`.
  TemplateArg default_arg;
  bool is_template = false;  // As in `template <typename> class Box`.
};

/// `inner` is a FunctionDecl, a StructDecl, an alias, a VariablesDecl or, for a
/// member template defined outside its class template, another TemplateDecl.
struct TemplateDecl : Decl {
  static constexpr Kind kKind = Kind::Template;
  List<TemplateParameter> parameters;  // Empty in an explicit specialization.
  const Decl* inner = nullptr;
};

struct StaticAssertDecl : Decl {
  static constexpr Kind kKind = Kind::StaticAssert;
  const Expr* condition = nullptr;
  string_view message;
};

struct Unit {
  List<const Decl*> decls;
};

}  // namespace refract::ast
