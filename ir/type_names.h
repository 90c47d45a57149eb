#pragma once

#include "ir/type.h"

/// The words that the text form uses for types, shared by its printer and its reader.
namespace refract::ir {

inline constexpr string_view kScalarNames[] = {"bool", "i16", "u16", "i32", "u32",
                                               "i64",  "u64", "f16", "f32", "f64"};
inline constexpr string_view kDimensionNames[] = {"1d", "2d", "3d", "cube"};
inline constexpr string_view kBufferKindNames[] = {"constant", "table", "structured", "raw", "typed"};

struct ShapeFlag {
  string_view name;
  bool ResourceShape::* field;
};

inline constexpr ShapeFlag kShapeFlags[] = {
    {"arrayed", &ResourceShape::is_arrayed},     {"multisampled", &ResourceShape::is_multisampled},
    {"writable", &ResourceShape::is_writable},   {"comparison", &ResourceShape::is_comparison},
    {"row_major", &ResourceShape::is_row_major},
};

/// Spells `type`, leaving its element to `print_part`.
void print_type(Text& text, const Type& type, Callback<void(const Type&)> print_part);

}  // namespace refract::ir
