#pragma once

#include "ir/builder.h"

namespace refract::ir {

/// HLSL 2021 that is embedded in the compiler. Declare it `constexpr`: its address is its identity.
struct LibrarySource {
  string_view name;
  string_view text;
};

/// Compiles emulations that are written in HLSL, when a pass first asks for one.
class Library {
 public:
  /// The overload or template instance that these scalar, vector and matrix arguments select,
  /// lowered into the module with all that it calls. Asking again gives the same function, unless
  /// that has been removed from `Module::functions`.
  virtual Function* function(const LibrarySource& source, string_view name, List<const Type*> arguments) = 0;

 protected:
  ~Library() = default;
};

/// Calls the function of `source` that `name` and the arguments' types select.
Value* call_library(Builder& builder, const LibrarySource& source, string_view name, List<Value*> arguments);

}  // namespace refract::ir
