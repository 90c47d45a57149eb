#pragma once

#include "ir/ir.h"

namespace refract::ir {

/// What a pass can promise about a whole module.
enum Property : u32 {
  kNoDouble = 1 << 0,
  kNoInt64 = 1 << 1,
  kNoInt16 = 1 << 2,
  kNoEmptyStructs = 1 << 3,
  /// Only globals, and elements of them, hold resources, and no parameter `needs_root`.
  kOnlyGlobalResources = 1 << 4,
  /// No value is a buffer resource: they are all `Uniform` and `Storage` variables.
  kNoBufferResources = 1 << 5,
  /// Stage variables have become the entry points' parameters and results.
  kEntriesHaveSignatures = 1 << 6,
};

/// Checks types, visibility, terminators, links, use lists and the given `Property` flags.
/// Reports the first fault as an error, which says that it was found `when` ("after simplify").
bool verify(Module& module, string_view when, u32 properties = 0);

}  // namespace refract::ir
