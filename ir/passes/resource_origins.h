#pragma once

#include "ir/ir.h"

namespace refract::ir {

/// A declared resource, or the part of a declared array that starts at a flattened index.
struct Origin {
  /// For a variable index into an array that has no length, or too great a one to list.
  static constexpr u32 kAnyElement = kUnset;

  Global* global;
  u32 element;
};

/// Which declared resources a value may hold. Null stands for none; equal sets are equal pointers.
struct Origins {
  List<Origin> choices;        // Of a resource or an array of them, in declaration order.
  List<const Origins*> parts;  // Instead, of a struct, or of an array that was put together.

  /// Null unless the value is known to be this one.
  const Origin* only() const {
    return choices.size() == 1 && choices[0].element != Origin::kAnyElement ? choices.data() : nullptr;
  }
};

/// The resources in an array of them, over all its dimensions; one for a resource; zero if unbounded.
u32 flattened_count(const Type* type);

/// Operations on `Origins`. `type` is that of the value they describe.
class OriginSets {
 public:
  /// Elements are numbered below this, whatever an array's length.
  static constexpr u32 kMaxLength = 1U << 24;

  explicit OriginSets(Arena& arena) : arena_(arena), interned_(arena) {}

  const Origins* of(Global* global) { return of_choices({{global, 0}}); }
  const Origins* of_parts(List<const Origins*> parts);
  const Origins* join(const Origins* a, const Origins* b, const Type* type);

  const Origins* part(const Origins* whole, const Type* type, u32 index);
  /// At some index from `first` to `last`.
  const Origins* any_part(const Origins* whole, const Type* type, u32 first, u32 last);
  /// After `value` is stored at `index`, or at an unknown one if that is `kUnset`.
  const Origins* with_part(const Origins* whole, const Type* type, u32 index, const Origins* value);

 private:
  const Origins* of_choices(List<Origin> choices);
  const Origins* intern(const Origins& origins);

  Arena& arena_;
  Map<string_view, const Origins*> interned_;
};

}  // namespace refract::ir
