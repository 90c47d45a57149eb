#pragma once

#include "backends/common/namer.h"
#include "backends/glsl/version.h"
#include "ir/ir.h"

/// GLSL's words for the IR's types and operations.
namespace refract::glsl {

extern const backend::NamingRules kNamingRules;

/// An array, or a matrix that GLSL has no type for.
inline bool prints_as_array(const ir::Type* type) {
  return type->is(ir::TypeKind::Array) || (type->is(ir::TypeKind::Matrix) && !type->is_native_matrix());
}

/// Of a scalar, vector, native matrix, sampler or image.
void append_type_name(Text& out, const ir::Type* type);

/// As `backend::Spellings::spelling` describes.
string_view spelling_of(const ir::Inst* inst, Version version);

}  // namespace refract::glsl
