#pragma once

#include "ir/stage.h"
#include "support/json.h"

namespace refract {

struct VertexFormat {
  string_view name;  // A `GPUVertexFormat`.
  u32 size;
  ir::Scalar scalar;  // Of its channels.
};

/// The format that holds a vertex input of this type without converting it.
VertexFormat vertex_format(Arena& arena, const ir::Type* type);

struct VertexAttribute {
  const ir::SignatureElement* input;
  VertexFormat format;
  u32 offset;
};

/// A vertex shader's inputs, used or not, interleaved in one buffer in declaration order.
struct VertexLayout {
  List<VertexAttribute> attributes;
  u32 stride = 0;

  static VertexLayout of(Arena& arena, const ir::EntryPoint& entry);
};

/// Adds the field `vertexBuffers`, leaving each attribute's own fields to the target.
void write_vertex_buffers(Json& json, Arena& arena, const ir::EntryPoint& entry,
                          void (*write_attribute)(Json&, const VertexAttribute&));

}  // namespace refract
