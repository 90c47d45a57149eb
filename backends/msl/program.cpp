#include "backends/msl/program.h"

#include "ir/resource.h"
#include "ir/run/memory.h"

namespace refract::msl {

using namespace ir;

Table table_of(const Type* argument) {
  const Type* type = innermost_element(argument);
  return type->is(TypeKind::Texture)   ? Table::Texture
         : type->is(TypeKind::Sampler) ? Table::Sampler
                                       : Table::Buffer;
}

u32 array_length(const Global& global) {
  return global.resource && global.resource->type->is(TypeKind::Array) ? global.resource->type->count : 0;
}

const Type* buffer_contents(const Global& global) {
  return array_length(global) > 0 ? global.type->element->element : global.type->element;
}

const Layout* metal_layout(Module& module, const Type* type) {
  return Memory(module).target_layout(type, {.has_wide_vectors = true}, Space::Storage);
}

Program& Program::of(Module& module) {
  if (!module.backend_state) module.backend_state = module.arena.make<Program>(Program(module.arena));
  return *static_cast<Program*>(module.backend_state);
}

}  // namespace refract::msl
