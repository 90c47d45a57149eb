#include "backends/common/vertex_layout.h"

namespace refract {

VertexFormat vertex_format(Arena& arena, const ir::Type* type) {
  const u32 declared_size = size_of(type->scalar);
  const bool is_words = declared_size == 8;
  const u32 size = is_words ? 4 : declared_size;
  // No format has three 16-bit channels.
  const u32 width = is_words ? min(type->count * 2, 4U) : size == 2 ? round_up(type->count, 2U) : type->count;
  const string_view kind = is_words ? "uint" : is_float(type->scalar) ? "float" : is_signed(type->scalar) ? "sint" : "uint";
  return {format(arena, width > 1 ? "{}{}x{}" : "{}{}", kind, size * 8, width), size * width};
}

VertexLayout VertexLayout::of(Arena& arena, const ir::EntryPoint& entry) {
  Vec<VertexAttribute> attributes(arena);
  u32 end = 0;
  for (const ir::SignatureElement& element : entry.signature) {
    if (entry.stage != ir::Stage::Vertex || element.is_output) continue;
    if (element.variable.system_value != ir::SystemValue::None) continue;
    end += attributes.push({&element, vertex_format(arena, element.type), end}).format.size;
  }
  return {attributes.list(), end};
}

}  // namespace refract
