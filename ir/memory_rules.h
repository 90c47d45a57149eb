#pragma once

#include "ir/type.h"

namespace refract::ir {

class Builder;
struct Value;

/// How a target places structs and arrays in one address space, beyond their natural alignment.
enum class Aggregates : u8 {
  Natural,
  /// WGSL's uniforms: the program must see to it that each starts a row and has its last row to itself.
  MustFillRows,
  /// std140: the target does that itself, for a matrix's vectors too.
  RoundedToRows,
};

struct WeakExchange {
  Value* found;
  Value* has_exchanged;
};

/// What a target can say about memory. Everywhere, a vector aligns to its size, with three
/// components counted as four, and a matrix is an array of vectors.
struct MemoryRules {
  /// As errors name it.
  string_view target = "this target";
  /// `bit_of` each scalar that a buffer may hold, beside the three of 32 bits. Never bool.
  u32 extra_scalars = 0;
  Aggregates uniform_aggregates = Aggregates::Natural;
  /// How deep a buffer's structs may nest, its own included. Zero is no limit.
  u32 max_struct_depth = 0;
  /// Gaps are stated by `Member::padded_size`, not by members that fill them.
  bool has_member_sizes = false;
  /// Metal: three components take the room of four, except in a member that `is_packed`.
  bool has_packed_vectors = false;
  /// Every buffer but a constant buffer becomes an unbounded array of u32.
  bool stores_only_words = false;
  /// Atomics work only on `TypeKind::Atomic`, on which nothing else works.
  bool has_atomic_types = false;
  /// A store to one component may rewrite the others, and so undo another thread's store.
  bool stores_whole_vectors = false;
  /// One workgroup sees another's writes only through atomics, whatever the buffer's declaration says.
  bool has_only_atomic_coherence = false;
  /// Null if the target's compare-exchange is strong. Else this adds the weak one.
  WeakExchange (*weak_compare_exchange)(Builder& builder, Value* pointer, Value* expected,
                                        Value* value) = nullptr;
};

}  // namespace refract::ir
