#include "ir/library.h"

namespace refract::ir {

Value* call_library(Builder& builder, const LibrarySource& source, string_view name, List<Value*> arguments) {
  Vec<const Type*> types(builder.module.arena);
  for (const Value* argument : arguments) types.push(argument->type);
  return builder.call(builder.module.library->function(source, name, types.list()), arguments);
}

}  // namespace refract::ir
