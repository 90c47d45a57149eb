#pragma once

#include "ir/ir.h"
#include "ir/layout.h"

/// Where the interpreter keeps data: values and variables as one cell a scalar, buffers as bytes.
namespace refract::ir {

struct TexelFormat;

/// One scalar, or one resource.
struct Cell {
  u64 bits = 0;
  bool is_set = false;
};

/// What a pointer points to: `cells`, or else `bytes` from `offset` on.
struct Place {
  Cell* cells = nullptr;
  std::span<u8> bytes;
  u64 offset = 0;
  const Layout* layout = nullptr;
  u32 component_stride = 0;           // Of a row of a column-major matrix, which has no layout of its own.
  bool is_outside = false;            // An index on the way was out of range.
  const Resource* buffers = nullptr;  // Of an array of them, which has no bytes, and its element's layout.
  const TexelFormat* format =
      nullptr;  // Of a typed buffer that packs its elements, of which each has no layout.
  u32 channel = 0;
};

/// How a target lays out the variables that its passes make of buffers.
struct TargetPacking {
  bool has_std140_uniforms = false;
  bool has_wide_vectors = false;  // Three components take the room of four.
};

class Memory {
 public:
  explicit Memory(Module& module)
      : layouts(module.arena, module.types), arena_(module.arena), counts_(module.arena) {}

  Layouts layouts;

  /// An unbounded array counts as one element.
  size_t cell_count(const Type* type);
  /// Where a part's cells start.
  size_t cell_offset(const Type* composite, u64 index);
  /// Gives the cell after those that it fills.
  Cell* flatten(const Constant* constant, Cell* cells);

  /// A variable of this type in the `Uniform` or `Storage` space.
  const Layout* target_layout(const Type* type, TargetPacking packing, Space space, bool is_packed = false);

  Place part(Place whole, const Type* type, u64 index);
  /// Of an unbounded array.
  static u64 length(const Place& array);

  /// Each is false if any of it is out of range, where a read gives zero and a write is dropped.
  bool read(const Place& place, const Type* type, Cell* cells);
  bool write(const Place& place, const Type* type, const Cell* cells);

 private:
  bool for_each_scalar(const Place& place, const Type* type, Callback<void(Scalar, u8*)> visit);

  Arena& arena_;
  Map<const Type*, size_t> counts_;
};

}  // namespace refract::ir
