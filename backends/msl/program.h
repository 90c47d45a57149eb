#pragma once

#include "backends/common/make_signatures.h"
#include "ir/layout.h"
#include "ir/options.h"

namespace refract::msl {

// The language versions that add something, as `Options::msl_version` counts them.
constexpr u8 kHasThreadgroupMatrices = 30;
constexpr u8 kHasTextureAtomics = 31;
constexpr u8 kHasMemoryModel = 32;  // Fences and `coherent(device)`.
constexpr u8 kHasMathPragmas = 32;

/// Metal's argument tables.
enum class Table : u8 { Buffer, Texture, Sampler };

/// As attributes and reflection spell them.
inline constexpr string_view kTableNames[] = {"buffer", "texture", "sampler"};
inline constexpr u32 kTableSizes[] = {31, 128, 16};
/// A module with vertex attributes leaves the buffer indices from here on to its host.
constexpr u32 kFirstVertexBuffer = 23;

constexpr string_view name_of(Table table) { return kTableNames[static_cast<u8>(table)]; }
Table table_of(const ir::Type* argument);

/// Of a global that is a whole array of resources; else zero.
u32 array_length(const ir::Global& global);
/// What a buffer, or each of an array of them, holds.
const ir::Type* buffer_contents(const ir::Global& global);

/// Where Metal puts the parts of a type that a global holds.
const ir::Layout* metal_layout(ir::Module& module, const ir::Type* type);

/// What the last passes tell the printer and reflection.
struct Program {
  explicit Program(Arena& arena) : indices(arena), measured(arena), globals(arena), passed_by_value(arena) {}

  const backend::Signatures* signatures = nullptr;
  Map<const ir::Global*, u32> indices;  // An array's is that of its first element.
  /// Holds the bytes in each buffer, by index. Null if no shader asks.
  ir::Global* buffer_sizes = nullptr;
  Set<const ir::Global*> measured;
  Map<const ir::Function*, List<ir::Global*>> globals;
  /// The `static` numbers that no function but an entry point changes.
  Set<const ir::Global*> passed_by_value;
  bool has_strict_math = false;

  static Program& of(ir::Module& module);
};

}  // namespace refract::msl
