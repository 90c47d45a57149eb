#pragma once

#include "ir/op.h"
#include "sema/type.h"

namespace refract::sema {

/// What an argument of a method is for. Each is its letter in `Method::pattern`.
enum class Argument : char {
  Sampler = 's',
  ComparisonSampler = 'S',
  AnySampler = 'A',
  Location = 'c',   // Floats, the layer last.
  Direction = 'C',  // The same without the layer.
  Reference = 'z',
  Level = 'l',
  Bias = 'b',
  Ddx = 'x',
  Ddy = 'y',
  Offset = 'o',  // Cubes take none.
  MinLevel = 'm',
  Position = 'p',  // Integers: the layer, and then the level if the texture has levels, last.
  SampleIndex = 'i',
  Index = 'a',  // An element's, a byte's or a level's.
  Value = 'v',
  Status = 't',  // This and the rest are outputs.
  Original = 'r',
  Extents = 'D',  // Stands for a `Count` for each axis, the layers included.
  Count = 'd',
};

constexpr bool is_output(Argument argument) {
  return argument == Argument::Status || argument == Argument::Original || argument == Argument::Count;
}

/// What a method's `Value` arguments, or else its result, are.
enum class Payload : u8 {
  None,
  Element,
  FourOfElement,
  Float,
  Float2,
  Uint,
  Uint2,
  Uint3,
  Uint4,
  Chosen,     // By the template argument or the value; else `uint`.
  Integer,    // 32 bits, signed if the value is.
  Integer64,  // Likewise.
};

/// One way to call a method, on the objects that have it.
struct Method {
  string_view name;
  u32 objects;  // A set of the bits in method_table.cpp.
  /// An `Argument` for each letter. Those after a `|` may be left out, from the right.
  const char* pattern;
  Payload payload;
  ir::Op op;
  u8 component = 0;

  bool is_member_of(const Type* object) const;
};

List<Method> all_methods();

/// A method's pattern, as it is for one type of object.
struct Arguments {
  static constexpr u32 kMax = 9;

  Arguments(const Method& method, const Type* object);

  Argument roles[kMax] = {};
  u32 required = 0;
  u32 count = 0;
};

}  // namespace refract::sema
