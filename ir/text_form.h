#pragma once

#include "ir/op.h"
#include "ir/type.h"

/// The words of the text form, shared by its printer and its reader.
namespace refract::ir {

inline constexpr string_view kScalarNames[] = {"bool", "i16", "u16", "i32", "u32",
                                               "i64",  "u64", "f16", "f32", "f64"};
inline constexpr string_view kDimensionNames[] = {"1d", "2d", "3d", "cube"};
inline constexpr string_view kBufferKindNames[] = {"constant", "table", "structured", "raw", "typed"};

inline constexpr string_view kSpaceNames[] = {"local",    "private",  "workgroup", "input",  "output",
                                              "resource", "override", "uniform",   "storage"};
inline constexpr string_view kLaneNames = "xyzw";

constexpr bool is_word_character(char c) { return is_digit(c) || c == '_' || to_lower(c) != to_upper(c); }

/// What introduces each block of an `if` or a `loop` after the first.
constexpr string_view later_block_name(Op op, size_t index) {
  return op == Op::If ? "else" : index == 1 ? "body" : "latch";
}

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
