#pragma once

#include "ir/stage.h"

namespace refract::ir {

/// Numbers what code means, so that two modules can be compared. Equal numbers are the same
/// computation; unequal ones may still be, in ways that this does not see.
///
/// It looks past names, the order of declarations, the order of pure instructions and of reads
/// between two writes, and the order of a commutative operation's operands.
class Meanings {
 public:
  explicit Meanings(Arena& arena) : arena_(arena), numbers_(arena), types_(arena) {}

  /// Requires: `assign_bindings` and `link_stages`, since slots and locations stand in for names.
  u32 of(Module& module, const EntryPoint& entry);

 private:
  class Walk;

  u32 number(string_view description);
  u32 of(const Type* type);

  Arena& arena_;
  Map<string_view, u32> numbers_;
  Map<const Type*, u32> types_;
};

}  // namespace refract::ir
