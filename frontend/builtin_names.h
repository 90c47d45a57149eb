#pragma once

#include "support/base.h"

/// The names of HLSL's built-in types, recognized by spelling so that no prelude is parsed.
namespace refract {

enum class ScalarName : u8 {
  None,
  Bool,
  Int,
  Uint,
  Half,
  Float,
  Double,
  Int16,
  Uint16,
  Int64,
  Uint64,
  Float16,
  Float32,
  Min16Float,
  Min16Int,
  Min16Uint,
  PackedBytes,
};

/// `float` has no rows or columns, `float3` has 3 columns, and `float2x3` has 2 rows too.
struct NumericName {
  ScalarName scalar = ScalarName::None;
  u8 rows = 0;
  u8 columns = 0;
};

NumericName numeric_name(string_view spelling);

enum class ObjectName : u8 {
  None,
  Void,
  String,
  Vector,
  Matrix,
  Texture1D,
  Texture1DArray,
  Texture2D,
  Texture2DArray,
  Texture2DMS,
  Texture2DMSArray,
  Texture3D,
  TextureCube,
  TextureCubeArray,
  Buffer,
  StructuredBuffer,
  AppendBuffer,
  ConsumeBuffer,
  ByteAddressBuffer,
  ConstantBuffer,
  TextureBuffer,
  Sampler,
  ComparisonSampler,
  /// Real HLSL with no form on any target. It is an error only where an entry point reaches it.
  Unsupported,
};

struct BuiltinObject {
  string_view spelling;
  ObjectName name;
  /// May be followed by `<`. Most of these are also types on their own, as `Texture2D` is.
  bool is_template = false;
  bool is_writable = false;
  bool is_rasterizer_ordered = false;
};

/// Null if the spelling is not a built-in type, or is numeric.
const BuiltinObject* builtin_object(string_view spelling);
List<BuiltinObject> builtin_objects();

}  // namespace refract
