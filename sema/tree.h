#pragma once

#include "frontend/language.h"
#include "ir/linkage.h"
#include "sema/type.h"
#include "support/context.h"

/// The checked tree: every name resolved, every conversion explicit, every template instantiated.
namespace refract::sema {

struct Expr;
struct Function;
struct Intrinsic;
struct Method;
struct Stmt;
struct Template;
struct Variable;

using ir::kUnset;

/// What a declaration's attributes say, evaluated.
struct Attributes {
  string_view shader;
  Loc shader_loc;
  u32 threads[3] = {0, 0, 0};
  Loc threads_loc;
  bool has_loose_uniforms = false;
  bool has_early_depth_stencil = false;
  bool is_push_constant = false;
  u32 binding = kUnset;
  u32 set = 0;
  u32 counter_binding = kUnset;
  u32 location = kUnset;
  u32 blend_index = kUnset;
  u32 offset = kUnset;
  u32 constant_id = kUnset;
  string_view image_format;
  string_view builtin;
  List<ir::Spelling> spellings;  // From `[[refract::host]]` and `[[refract::raw]]`.
  bool is_raw = false;
  /// An attribute that changes the meaning in a way that no target has.
  const ast::Attribute* unsupported = nullptr;
};

inline constexpr ast::Annotations kNoAnnotations;
inline constexpr Attributes kNoAttributes;

/// What variables, parameters, fields and function results have in common.
struct Declared {
  Name name;
  Loc loc;
  const Type* type = nullptr;
  ast::Modifiers modifiers;
  bool is_row_major = false;
  const ast::Annotations* annotations = &kNoAnnotations;
  const Attributes* attributes = &kNoAttributes;
};

struct Field : Declared {
  u32 index = 0;  // Of its member in the IR's struct. Bit-fields share members.
  u8 bit_offset = 0;
  u8 bit_width = 0;  // Zero unless it is a bit-field.
  bool is_base = false;
  bool is_anonymous = false;  // A struct whose members are named as if they were its holder's.
};

/// A template's argument: a type, or else a value of `type`.
struct TemplateValue {
  const Type* type = nullptr;
  bool is_type = true;
  i64 value = 0;
  bool is_const = false;
  bool is_volatile = false;
  bool is_reference = false;  // Only `decltype` makes one, and only specializations can tell.

  bool operator==(const TemplateValue&) const = default;
};

struct Record {
  Vec<Field*> fields;  // A base class comes first.
  Scope* scope = nullptr;
  bool is_complete = false;
  bool is_deferred = false;  // An instance, or a struct within one, that is named but has not been needed.
  bool is_interface = false;
  bool has_object = false;
  bool has_unknown = false;
  u32 depth = 0;    // Of structs within structs.
  u32 members = 0;  // With those of the structs within it, each array's once.
  u64 leaves = 0;
  Template* pattern = nullptr;  // What it is an instance of.
  List<TemplateValue> arguments;
  u32 weight = 0;      // Of the arguments; see `weight_of`.
  u32 generality = 0;  // The weight of what the chosen specialization's parameters stand for.
  const ast::StructDecl* deferred_syntax = nullptr;  // Of a struct within an instance.
  List<const Type*> interfaces;                      // Inherited ones included.
  Name missing_method;                               // Of one of those.

  const Field* base() const { return !fields.empty() && fields[0]->is_base ? fields[0] : nullptr; }
};

/// A `cbuffer` or `tbuffer`, or the `$Globals` that gathers loose uniforms.
struct UniformBlock : Declared {
  Vec<Variable*> members;
  bool is_texture_buffer = false;
  bool is_loose = false;
};

enum class Storage : u8 { Local, Parameter, Static, GroupShared, Uniform, Override };

struct Variable : Declared {
  Storage storage = Storage::Local;
  u32 id = 0;  // Dense, in declaration order.
  bool is_const = false;
  bool is_constant = false;  // Const, with a constant initializer.
  bool is_written = false;   // After its declaration.
  bool is_atomic_target = false;
  bool is_local_static = false;
  bool outlives_case = false;                       // Declared in one case of a switch and used in another.
  Expr* initializer = nullptr;                      // Or a parameter's default.
  const ast::Expr* deferred_initializer = nullptr;  // In an instance, it is checked when first needed.
  List<Variable*> statics_read;                     // By the initializer.
  UniformBlock* block = nullptr;                    // Of a uniform that holds data.
  Scope* scope = nullptr;
  Function* function = nullptr;  // Whose local or parameter it is.
  u32 case_number = 0;

  bool has_default() const { return initializer || deferred_initializer; }
  bool is_input() const { return modifiers.has(ast::Modifier::In) || !is_output(); }
  bool is_output() const { return modifiers.has(ast::Modifier::Out); }
};

/// `Declared::type` is its result's.
struct Function : Declared {
  List<Variable*> parameters;
  Variable* self = nullptr;     // `this`, unless it is static or free.
  const Type* owner = nullptr;  // The struct that it is a member of.
  Stmt* body = nullptr;
  bool has_side_effects = false;  // Writes a global or a resource, as far as is known.
  bool calls_unchecked = false;   // So it may have side effects that are not known.
  bool is_const = false;
  bool is_instance = false;  // Of a template, or a member of one: checked only if it is called.
  bool is_at_file_scope = false;
  bool is_specialized = false;
  bool is_queued = false;
  u32 horizon = 0;  // Of its body; see `Scope`.
  u32 depth = 0;    // How many instantiations led to it.
  /// What its body is checked from. An instance's or a method's waits until it is needed.
  const ast::FunctionDecl* syntax = nullptr;
  Scope* scope = nullptr;
  Template* pattern = nullptr;
  List<TemplateValue> arguments;
  Loc first_call;
  const Function* first_caller = nullptr;
  /// A function with open parameters has a variant for each set of types that they are given.
  Function* origin = nullptr;
  Function* next_variant = nullptr;
  Function* same_signature_hash = nullptr;
};

/// Operands are in the comments.
enum class ExprKind : u8 {
  Invalid,      // Already reported.
  Unsupported,  // To be reported if it is lowered: `text` names it.
  Literal,      // `integer`, or `real` for a float.
  String,
  Variable,
  Field,         // (struct)
  Swizzle,       // (scalar or vector), `swizzle`
  Cells,         // (matrix), `swizzle`, each lane row * 4 + column
  Index,         // (array, vector or matrix, index)
  Subscript,     // (buffer or texture, position, level or sample?)
  Contents,      // (ConstantBuffer or TextureBuffer)
  Convert,       // (value): any implicit conversion or cast
  Assemble,      // (values...): flattened, then regrouped as the type
  Unary,         // (value), `unary`, increments included
  Binary,        // (left, right), `binary`, both already of one type
  ShortCircuit,  // (left, right), `binary`
  Comma,         // (left, right)
  Assign,        // (place, value)
  Update,        // (place, value), `binary`: `+=` and its kin, computed in the value's type
  Select,        // (conditions, if true, if false): evaluates all three
  Conditional,   // (condition, if true, if false): evaluates one side
  Call,          // (object?, arguments...), `function`. Outputs are places, not yet converted.
  Intrinsic,     // (arguments...), `intrinsic`
  Method,        // (object, arguments...), `method`
  Chain,         // (links...): a long `a + b + c ...` in pieces, each of which starts from the one before
  Previous,      // The value of the link before, and the first thing that its own link evaluates.
};

struct Lanes {
  u8 lanes[4];
  bool names_colors;  // As `rgba`, which the output keeps.
};

struct Expr {
  ExprKind kind = ExprKind::Invalid;
  bool is_place = false;     // May be assigned to.
  bool is_constant = false;  // Folds to a constant.
  bool has_side_effects = false;
  Loc loc;
  const Type* type = nullptr;
  std::span<Expr*> operands;
  union {
    u64 integer = 0;
    double real;
    const char* text;
    Variable* variable;
    const Field* field;
    Lanes swizzle;
    ast::UnaryOp unary;
    ast::BinaryOp binary;
    Function* function;
    const Intrinsic* intrinsic;
    const Method* method;
  };

  const Expr& operand(size_t index) const { return *operands[index]; }
};

enum class StmtKind : u8 {
  Block,
  Expr,
  Variable,
  If,
  Loop,
  Switch,
  Return,
  Break,
  Continue,
  Discard,
  Label,  // Its one arm has no body. See `lift_nested_labels`, which leaves none.
};

/// An arm of an `if`, whose `else` has no condition, or the run of statements after a switch's labels.
struct Arm {
  Variable* variable = nullptr;  // Declared by the condition.
  Expr* condition = nullptr;
  List<i64> labels;
  bool is_default = false;
  Stmt* body = nullptr;
};

struct Stmt {
  StmtKind kind = StmtKind::Block;
  bool can_complete = true;  // Control may pass to the next statement.
  bool tests_last = false;
  bool holds_label = false;
  Loc loc;
  Expr* expr = nullptr;  // Or a loop's condition, or a switch's selector.
  Expr* step = nullptr;
  Variable* variable = nullptr;
  List<Stmt*> body;  // Of a switch: the declarations that its cases may share.
  List<Arm> arms;
};

/// A resource, or a block of uniforms, in the order that they take registers.
struct Binding {
  Variable* variable = nullptr;
  UniformBlock* block = nullptr;
};

struct Program {
  Program(Context& shared, const Language& flags)
      : context(shared),
        language(flags),
        types(shared.arena),
        functions(shared.arena),
        statics(shared.arena),
        bindings(shared.arena) {}

  Context& context;
  Language language;
  Types types;
  Vec<Function*> functions;
  List<Function*> instances;  // Those that are called.
  Vec<Variable*> statics;
  Vec<Binding> bindings;
  u32 variable_count = 0;
};

}  // namespace refract::sema
