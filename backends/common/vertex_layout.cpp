#include "backends/common/vertex_layout.h"

namespace refract {

VertexFormat vertex_format(Arena& arena, const ir::Type* type) {
  const bool is_wide = size_of(type->scalar) == 8;
  const ir::Scalar scalar = is_wide || type->scalar == ir::Scalar::Bool ? ir::Scalar::U32 : type->scalar;
  const u32 size = size_of(scalar);
  // No format has three 16-bit channels.
  const u32 width = is_wide ? min(type->count * 2, 4U) : size == 2 ? round_up(type->count, 2U) : type->count;
  const string_view kind = is_float(scalar) ? "float" : is_signed(scalar) ? "sint" : "uint";
  return {format(arena, width > 1 ? "{}{}x{}" : "{}{}", kind, size * 8, width), size * width, scalar};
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

void write_vertex_buffers(Json& json, Arena& arena, const ir::EntryPoint& entry,
                          void (*write_attribute)(Json&, const VertexAttribute&)) {
  const VertexLayout layout = VertexLayout::of(arena, entry);
  json.key("vertexBuffers").begin_array();
  if (!layout.attributes.empty()) {
    json.begin_object().field("arrayStride", layout.stride).field("stepMode", "vertex");
    json.key("attributes").begin_array();
    for (const VertexAttribute& attribute : layout.attributes) {
      write_attribute(json.begin_object(Json::kOneLine), attribute);
      json.end();
    }
    json.end().end();
  }
  json.end();
}

}  // namespace refract
