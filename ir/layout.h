#pragma once

#include "ir/options.h"
#include "ir/type.h"

/// Where each byte of a buffer lies. Reflection, generated bindings and every backend ask here.
namespace refract::ir {

struct Resource;

enum class Packing : u8 {
  Rows,   // Direct3D's constant buffers: nothing straddles a 16-byte row, and nothing pads its last one.
  Tight,  // Direct3D's other buffers, and Vulkan's scalar layout.
  Std140,
  Std430,
  RelaxedStd140,  // As `dxc -spirv` packs: a vector aligns as its scalar, unless it would straddle a row.
  RelaxedStd430,
};

constexpr u32 kRowSize = 16;
/// Sizes and offsets stop growing here, so they never wrap. No buffer's type may reach it.
constexpr u32 kMaxLayoutSize = u32{1} << 30;

/// `resource` is a buffer or an array of them.
Packing packing_of(const Resource& resource, const Options& options);
Packing packing_of(BufferKind kind, BufferLayout layout);

struct Layout;

struct Field {
  u32 offset = 0;
  const Layout* layout = nullptr;
};

struct Layout {
  const Type* type = nullptr;
  u32 size = 0;  // Zero for a resource, an empty struct or an unbounded array.
  u32 alignment = 1;
  /// Between a vector's components, an array's elements, or a matrix's rows (columns, if it has
  /// `transposed`).
  u32 stride = 0;
  const Layout* element = nullptr;  // What lies at each stride.
  /// Of a column-major matrix: the row-major matrix that has the same bytes.
  const Layout* transposed = nullptr;
  List<Field> fields;  // One for each member of a struct. Explicit offsets may put them in any order.
};

/// Equal arguments give equal pointers.
class Layouts {
 public:
  Layouts(Arena& arena, Types& types) : arena_(arena), types_(types), known_(arena) {}

  /// `is_row_major` is about `type` itself, if it is a matrix or an array of them.
  const Layout* of(const Type* type, Packing packing, bool is_row_major = false);

  /// What `BufferData` points to: the element of a constant buffer or table, and else an unbounded
  /// array of elements, whose `stride` is the buffer's.
  const Layout* of_buffer(const Type* buffer, Packing packing);
  /// The same, for a buffer or for each one in an array of them.
  const Layout* of_buffer(const Resource& resource, const Options& options);

 private:
  Layout of_vector(const Type* type, Packing packing);
  Layout of_matrix(const Type* type, Packing packing, bool is_row_major);
  Layout of_struct(const Type* type, Packing packing);

  Arena& arena_;
  Types& types_;
  Map<Pair<const Type*, u64>, const Layout*> known_;
};

}  // namespace refract::ir
