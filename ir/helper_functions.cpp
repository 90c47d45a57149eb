#include "ir/helper_functions.h"

namespace refract::ir {

Value* HelperFunctions::call(Builder& builder, string_view stem, List<string_view> parameter_names,
                             List<Value*> arguments, const Type* result, Body body) {
  Module& module = builder.module;
  Function* function = made_.get({stem, arguments[0]->type});
  if (!function) {
    Text name(module.arena);
    name << stem;
    if (naming_ == kNamesHaveTypes) name << '_' << *arguments[0]->type;
    Vec<const Type*> types(module.arena);
    for (const Value* argument : arguments) types.push(argument->type);
    function = module.add_function(module.name(name.view()), result, types.list(), builder.loc);
    made_[{stem, arguments[0]->type}] = function;

    Vec<Value*> parameters(module.arena);
    for (u32 i = 0; i < arguments.count(); ++i) {
      parameters.push(function->parameters[i])->name = module.name(parameter_names[i]);
    }
    Builder inner(module);
    inner.loc = builder.loc;
    inner.move_to_end(function->body);
    inner.add_return(body(inner, parameters.list()));
  }
  return builder.call(function, arguments);
}

}  // namespace refract::ir
