#pragma once

#include "support/loc.h"
#include "support/text.h"
#include "support/vec.h"

namespace refract::ir {

enum class Scalar : u8 { Bool, I16, U16, I32, U32, I64, U64, F16, F32, F64 };

constexpr bool is_float(Scalar scalar) { return scalar >= Scalar::F16; }
constexpr bool is_integer(Scalar scalar) { return scalar != Scalar::Bool && !is_float(scalar); }
constexpr bool is_signed(Scalar scalar) {
  return scalar == Scalar::I16 || scalar == Scalar::I32 || scalar == Scalar::I64;
}
constexpr bool is_unsigned(Scalar scalar) { return is_integer(scalar) && !is_signed(scalar); }
constexpr u32 bit_of(Scalar scalar) { return 1U << static_cast<u32>(scalar); }

/// Bytes in a buffer, where a bool takes a word.
constexpr u32 size_of(Scalar scalar) {
  if (scalar == Scalar::I16 || scalar == Scalar::U16 || scalar == Scalar::F16) return 2;
  return scalar == Scalar::I64 || scalar == Scalar::U64 || scalar == Scalar::F64 ? 8 : 4;
}

enum class TypeKind : u8 {
  Void,
  Scalar,
  Vector,  // Two to four scalars.
  /// HLSL's rows, one to four of them, of any scalar. `element` is a row, and is a scalar
  /// when there is one column. Targets call these rows columns, so printers swap `MatrixMultiply`.
  Matrix,
  Array,  // A `count` of zero is unbounded.
  Struct,
  Pointer,  // Its address space is that of its root variable.
  Atomic,   // Made only by legalizing passes.
  Texture,
  Sampler,
  Buffer,
};

enum class Dimension : u8 { D1, D2, D3, Cube };
enum class Normalization : u8 { None, Unorm, Snorm };

/// Append and consume buffers are writable structured buffers. `Table` is `tbuffer`: a
/// constant buffer's packing, in read-only storage.
enum class BufferKind : u8 { Constant, Table, Structured, Raw, Typed };

/// What tells one texture, sampler or buffer type from another, beside its element.
struct ResourceShape {
  Dimension dimension = Dimension::D1;
  BufferKind buffer = BufferKind::Constant;
  Normalization normalization = Normalization::None;
  bool is_arrayed = false;
  bool is_multisampled = false;
  bool is_writable = false;
  bool is_comparison = false;
  bool is_row_major = false;  // Of a buffer whose element is a matrix or an array of them.

  bool operator==(const ResourceShape&) const = default;
};

struct Type;

constexpr u32 kUnset = UINT32_MAX;

struct Member {
  Name name;
  const Type* type = nullptr;
  Loc loc;
  bool is_row_major = false;       // How a matrix, or an array of them, lies in a buffer.
  u32 offset = kUnset;             // From `packoffset`, `register(cN)` or `[[vk::offset]]`.
  u32 padded_size = 0;             // Set by a layout pass where the target must be told, as by `@size`.
  bool has_vulkan_offset = false;  // `offset` is from `[[vk::offset]]`, so the members before it stay there.
  bool is_packed = false;  // Set by a layout pass: a vector with its scalar's alignment and no padding.
};

/// Equal types are equal pointers, except that each struct is its own type.
struct Type {
  TypeKind kind = TypeKind::Void;
  Scalar scalar = Scalar::Bool;  // Of a scalar, vector, matrix or atomic.
  ResourceShape shape;
  bool has_resource = false;  // Is or contains one.
  u16 scalars = 0;            // `bit_of` every scalar within, through pointers but not resources.
  u32 id = 0;                 // Dense, within one `Types`.
  u32 count = 0;              // Of components, rows, elements or members; 1 for a scalar.
  /// What one index gives, what a pointer points to, or what a resource holds (`u32` for a raw buffer).
  const Type* element = nullptr;
  Name name;             // Of a struct.
  List<Member> members;  // May be empty. A base class is the first member.

  bool is(TypeKind wanted) const { return kind == wanted; }
  bool is_scalar_or_vector() const { return kind == TypeKind::Scalar || kind == TypeKind::Vector; }
  bool is_numeric() const { return is_scalar_or_vector() || kind == TypeKind::Matrix; }
  bool is_resource() const { return kind >= TypeKind::Texture; }
  bool has(Scalar wanted) const { return (scalars & bit_of(wanted)) != 0; }

  /// A matrix that targets have: of floats, and at least 2x2. The others print as arrays of
  /// rows, and are only ever constructed, indexed, loaded and stored.
  bool is_native_matrix() const {
    return kind == TypeKind::Matrix && (scalar == Scalar::F32 || scalar == Scalar::F16) && count > 1 &&
           element->count > 1;
  }

  /// The type of a vector's, matrix's, array's or struct's part.
  const Type* part(u32 index) const { return kind == TypeKind::Struct ? members[index].type : element; }
};

class Types {
 public:
  explicit Types(Arena& arena);

  const Type* void_type();
  const Type* scalar(Scalar scalar) { return vector(scalar, 1); }
  const Type* boolean() { return scalar(Scalar::Bool); }
  const Type* int32() { return scalar(Scalar::I32); }
  const Type* uint32() { return scalar(Scalar::U32); }
  const Type* float32() { return scalar(Scalar::F32); }
  /// A width of one gives the scalar.
  const Type* vector(Scalar scalar, u32 width);
  const Type* matrix(Scalar scalar, u32 rows, u32 columns);
  /// The same scalar, vector or matrix shape, of another scalar.
  const Type* with_scalar(const Type* shape, Scalar scalar);
  const Type* array(const Type* element, u32 count);
  const Type* pointer(const Type* pointee);
  const Type* atomic(Scalar scalar);
  /// `element` is null for a sampler.
  const Type* resource(TypeKind kind, ResourceShape shape, const Type* element);
  /// A new type on each call. Copies `members`.
  const Type* structure(Name name, List<Member> members);

  /// By id, so a type's parts come before it.
  List<const Type*> all() const { return all_.list(); }
  /// Whether any type so far is made of this scalar: a pass's cue that it has work.
  bool uses(Scalar scalar) const { return vectors_[static_cast<u32>(scalar)][0] != nullptr; }

 private:
  const Type* add(Type type);
  const Type* intern(const Type& type);

  Arena& arena_;
  Vec<const Type*> all_;
  Map<Pair<const Type*, u64>, const Type*> interned_;
  const Type* vectors_[10][4] = {};
};

/// As the IR's text form spells it.
Text& operator<<(Text& text, const Type& type);

}  // namespace refract::ir
