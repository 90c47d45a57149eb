#pragma once

#include "ir/type.h"

namespace refract::ir {

struct TexelFormat;

enum class SampleType : u8 { Float, UnfilterableFloat, Depth, Sint, Uint };
enum class SamplerType : u8 { Filtering, NonFiltering, Comparison };

/// What a target must be told of a texture or sampler and HLSL leaves unsaid.
/// `infer_texture_use` fills it in.
struct TextureUse {
  SampleType sample_type = SampleType::Float;         // Of a texture that is not writable.
  SamplerType sampler_type = SamplerType::Filtering;  // Of a sampler.
  const TexelFormat* format = nullptr;                // Of a writable texture, as are the rest.
  bool is_read = false;
  bool is_written = false;
  bool has_atomics = false;
};

}  // namespace refract::ir
