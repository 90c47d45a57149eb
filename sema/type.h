#pragma once

#include "frontend/ast.h"
#include "frontend/builtin_names.h"
#include "ir/type.h"

namespace refract::sema {

struct Record;
struct Scope;
struct Template;
struct TemplateValue;

/// In rank order: mixing two gives the later, but for literals, which adapt to the other.
/// `Half` is `half` without 16-bit types: 32 bits wide, yet its own type for overloading.
enum class Scalar : u8 {
  Bool,
  LiteralInt,
  Min16Int,
  Min16Uint,
  Int16,
  Uint16,
  Int,
  Uint,
  Int64,
  Uint64,
  LiteralFloat,
  Min16Float,
  Float16,
  Half,
  Float,
  Double,
};

constexpr bool is_float(Scalar scalar) { return scalar >= Scalar::LiteralFloat; }
constexpr bool is_integer(Scalar scalar) { return scalar != Scalar::Bool && !is_float(scalar); }
constexpr bool is_literal(Scalar scalar) {
  return scalar == Scalar::LiteralInt || scalar == Scalar::LiteralFloat;
}

/// What holds it at run time. Literals are computed in 64 bits, as DXC does.
ir::Scalar lowered(Scalar scalar);
/// The scalar that an operator gives a mix of two.
Scalar common_scalar(Scalar a, Scalar b);
/// `int` or `float` for a literal; any other scalar itself.
Scalar concrete(Scalar scalar);

enum class TypeKind : u8 {
  /// Of something already reported, or of something with no form on any target, which is
  /// reported if an entry point reaches it. Checks stay quiet about both.
  Unknown,
  Void,
  String,
  Template,  // The argument of a template template parameter.
  Scalar,
  Vector,
  Matrix,
  Enum,
  Array,
  Struct,
  Object,  // A texture, sampler or buffer.
};

/// Equal types are equal pointers.
struct Type {
  TypeKind kind = TypeKind::Unknown;
  Scalar scalar = Scalar::Int;  // Of a numeric type or an enum.
  u8 rows = 1;
  u8 columns = 1;  // A vector's width.
  u32 id = 0;
  u32 count = 0;  // An array's length; zero if it is unbounded.
  /// An array's element, or an object's: `float4` by default, `uint` for a raw buffer, null for a sampler.
  const Type* element = nullptr;
  Name name;  // Of an enum, a struct, an unsupported type or a twin.
  Record* record = nullptr;
  Template* pattern = nullptr;  // What a `Template` names, unless that is the built-in `object`.
  Scope* enumerators = nullptr;
  bool is_scoped_enum = false;
  const BuiltinObject* object = nullptr;
  ir::ResourceShape shape;  // Of an object.

  bool is(TypeKind wanted) const { return kind == wanted; }
  bool is(ObjectName wanted) const { return kind == TypeKind::Object && object->name == wanted; }
  bool is_unknown() const { return kind == TypeKind::Unknown; }
  bool is_numeric() const { return kind >= TypeKind::Scalar && kind <= TypeKind::Matrix; }
  bool is_aggregate() const { return kind == TypeKind::Array || kind == TypeKind::Struct; }
  bool is_texture() const;
  bool is_sampler() const { return is(ObjectName::Sampler) || is(ObjectName::ComparisonSampler); }
  u32 components() const { return u32{rows} * columns; }
};

/// The type under all of its array dimensions.
const Type* innermost(const Type* type);
/// How many steps `base` is above `derived`; zero if it is no base of it.
u32 derivation_depth(const Type* derived, const Type* base);
bool contains_object(const Type* type);
/// Whether a parameter of this type takes on its argument's: an interface, or an array of data with no
/// length.
bool is_open(const Type* type);
/// Whether any of it is not an object.
bool holds_data(const Type* type);
/// Whether it is or holds an unknown type.
bool contains_unknown(const Type* type);
/// Keeps sizes in bytes within 32 bits.
constexpr u64 kMaxLeaves = u64{1} << 28;
/// How many scalars and objects it flattens to.
u64 leaf_count(const Type* type);
/// How many coordinates address a texture, its layer included.
u32 coordinate_count(const Type* texture);

class Types {
 public:
  explicit Types(Arena& arena);

  const Type* unknown() const { return unknown_; }
  const Type* void_type() const { return void_; }
  const Type* scalar(Scalar scalar) { return numeric(TypeKind::Scalar, scalar, 1, 1); }
  const Type* vector(Scalar scalar, u32 width) { return numeric(TypeKind::Vector, scalar, 1, width); }
  /// A scalar if the width is one.
  const Type* scalar_or_vector(Scalar of, u32 width) { return width == 1 ? scalar(of) : vector(of, width); }
  const Type* matrix(Scalar scalar, u32 rows, u32 columns) {
    return numeric(TypeKind::Matrix, scalar, rows, columns);
  }
  const Type* numeric(TypeKind kind, Scalar scalar, u32 rows, u32 columns);
  /// The same shape of another scalar. An enum's shape is a scalar's.
  const Type* with_scalar(const Type* shape, Scalar scalar);
  const Type* array(const Type* element, u32 count);
  const Type* object(const BuiltinObject& builtin, const Type* element, ir::Normalization normalization,
                     bool is_row_major);
  /// A numeric type that differs from `type` only for overloading, as `min10float` does from `min16float`.
  const Type* twin(const Type* type, Name name);
  /// Of `pattern`, or else of `builtin`.
  const Type* template_name(Name name, Template* pattern, const BuiltinObject* builtin);
  const Type* unsupported(Name name);
  const Type* string();
  /// A new type, for a struct or an enum.
  Type* add(const Type& type);

 private:
  const Type* intern(const void* part, u64 detail, const Type& type);

  Arena& arena_;
  Map<Pair<const void*, u64>, const Type*> interned_;
  u32 count_ = 0;
  const Type* unknown_;
  const Type* void_;
  const Type* vectors_[16][5] = {};  // By scalar and width; the scalar itself is at zero.
};

/// `<int, 3>`, or nothing if there are none.
Text& operator<<(Text& text, List<TemplateValue> arguments);
/// As HLSL spells it.
Text& operator<<(Text& text, const Type& type);

}  // namespace refract::sema
