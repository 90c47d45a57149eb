#pragma once

#include "ir/builder.h"

namespace refract::ir {

/// Makes the small functions that one pass calls, each once for each type.
class HelperFunctions {
 public:
  /// Builds the body from the parameters, and gives what it returns (which may be null).
  using Body = Callback<Value*(Builder& builder, List<Value*> parameters)>;

  /// A pass whose helpers each take one type need not name it.
  enum Naming : u8 { kNamesHaveTypes, kNamesAreStems };

  explicit HelperFunctions(Module& module, Naming naming = kNamesHaveTypes)
      : made_(module.arena), naming_(naming) {}

  /// Calls `stem_T`, where T is the first argument's type. The stem and that type identify it.
  /// `parameter_names` has one name for each argument.
  Value* call(Builder& builder, string_view stem, List<string_view> parameter_names, List<Value*> arguments,
              const Type* result, Body body);

 private:
  Map<Pair<string_view, const Type*>, Function*> made_;
  Naming naming_;
};

}  // namespace refract::ir
