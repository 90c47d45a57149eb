#include "backends/msl/program.h"

#include "ir/resource.h"
#include "ir/run/memory.h"

namespace refract::msl {

using namespace ir;

Table table_of(const Global& global) {
  const Type* type = innermost_element(global.type);
  return type->is(TypeKind::Texture)   ? Table::Texture
         : type->is(TypeKind::Sampler) ? Table::Sampler
                                       : Table::Buffer;
}

const Layout* metal_layout(Module& module, const Type* type) {
  return Memory(module).target_layout(type, {.has_wide_vectors = true}, Space::Storage);
}

Program& Program::of(Module& module) {
  if (!module.backend_state) module.backend_state = module.arena.make<Program>(Program(module.arena));
  return *static_cast<Program*>(module.backend_state);
}

}  // namespace refract::msl
