#pragma once

#include "ir/ir.h"

namespace refract::ir {

/// Bounds that hold for every component of a number. 64-bit integers are bounded only roughly.
struct Range {
  double low = 0;
  double high = 0;
  bool may_be_nan = false;

  bool is_within(double least, double most) const { return !may_be_nan && low >= least && high <= most; }
};

/// What the few instructions that compute a scalar or vector prove of it, in constant time.
/// Passes use it to leave out guards.
Range range_of(Value* value);

}  // namespace refract::ir
