#pragma once

#include "ir/ir.h"

namespace refract::glsl {

/// The index of each uniform block, storage block or image among all of its kind that the file declares.
/// Declared resources come first, then added ones, then the later elements of unbounded arrays, interleaved.
class BindingNumbers {
 public:
  explicit BindingNumbers(const ir::Module& module);

  u32 of(const ir::Resource& resource) const;

 private:
  static constexpr u32 kKinds = 4;

  struct Tally {
    u32 resources = 0;
    u32 added = 0;
    u32 unbounded = 0;
  };
  struct Tallies {
    Tally by_kind[kKinds];
  };

  Tallies all_;
  Map<const ir::Resource*, Tallies> earlier_;  // Than each declaration.
};

}  // namespace refract::glsl
