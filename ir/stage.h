#pragma once

#include "ir/linkage.h"

namespace refract::ir {

enum class Stage : u8 { Vertex, Pixel, Compute };

/// Each has the type that HLSL gives it, whatever type the shader declared: lowering converts.
enum class SystemValue : u8 {
  None,
  Position,      // f32x4. As a pixel input, `w` is the clip-space w, not its reciprocal.
  VertexId,      // u32
  InstanceId,    // u32
  ClipDistance,  // f32s, as declared
  CullDistance,
  PointSize,    // f32
  IsFrontFace,  // bool
  SampleIndex,  // u32
  Coverage,     // u32
  PrimitiveId,  // u32
  Target,       // As declared.
  Depth,        // f32
  DepthGreaterEqual,
  DepthLessEqual,
  DispatchThreadId,  // u32x3
  GroupId,           // u32x3
  GroupThreadId,     // u32x3
  GroupIndex,        // u32
  WaveLaneIndex,     // u32; these two are added by passes.
  WaveLaneCount,
  // The rest are u32, but for the barycentrics. A target that lacks one says so.
  RenderTargetArrayIndex,
  ViewportArrayIndex,
  ViewId,
  StencilRef,
  InnerCoverage,
  ShadingRate,
  StartVertexLocation,
  StartInstanceLocation,
  Barycentrics,  // f32x3
};

enum class Interpolation : u8 { Perspective, Linear, Flat };
enum class Sampling : u8 { Center, Centroid, Sample };

constexpr string_view name_of(Interpolation interpolation) {
  return interpolation == Interpolation::Perspective ? "perspective"
         : interpolation == Interpolation::Linear    ? "linear"
                                                     : "flat";
}

constexpr string_view name_of(Sampling sampling) {
  return sampling == Sampling::Center ? "center" : sampling == Sampling::Centroid ? "centroid" : "sample";
}

/// As `[shader("...")]` spells it.
constexpr string_view name_of(Stage stage) {
  return stage == Stage::Vertex ? "vertex" : stage == Stage::Pixel ? "pixel" : "compute";
}

/// One scalar or vector that enters or leaves a stage. Structs, arrays and matrices are
/// already split, and a system value that is declared twice is here once.
struct StageVariable {
  Name semantic;  // In upper case, without its index.
  u32 semantic_index = 0;
  SystemValue system_value = SystemValue::None;
  Interpolation interpolation = Interpolation::Perspective;  // Flat for integers and bools.
  Sampling sampling = Sampling::Center;
  bool is_precise = false;
  u32 location = kUnset;     // From `[[vk::location]]`, until a pass assigns the rest.
  u32 blend_index = kUnset;  // From `[[vk::index]]`.
  // Hints for naming: the parameter that it is part of, and that parameter's or the result's struct.
  Name parameter;
  Name structure;
};

/// A stage variable as `link_stages` left it, before a target's passes split or replace it.
struct SignatureElement {
  Name name;
  const Type* type = nullptr;
  StageVariable variable;
  bool is_output = false;
};

struct EntryPoint {
  Name name;
  Stage stage = Stage::Vertex;
  Function* function = nullptr;
  Vec<Global*> inputs;  // In declaration order, used or not.
  Vec<Global*> outputs;
  u32 workgroup_size[3] = {1, 1, 1};
  bool has_early_depth_stencil = false;
  List<SignatureElement> signature;
  List<Requirement> requirements;
  bool is_library = false;  // See `link_functions`.
  std::span<Export> exports;
};

}  // namespace refract::ir
