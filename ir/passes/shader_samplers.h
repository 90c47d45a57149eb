#pragma once

#include "ir/helper_functions.h"
#include "ir/resource.h"
#include "ir/texture_call.h"

namespace refract::ir {

/// Whether `--shader-sampler` names it.
bool is_shader_sampler(const Module& module, const Resource& resource);

/// Does a sampler's work in the shader, from a constant buffer of its settings that the host binds.
class ShaderSamplers {
 public:
  /// The buffer's words: those of a `D3D12_SAMPLER_DESC`, and one more.
  enum Setting : u8 {
    kFilter,
    kAddressU,
    kLodBias = 4,
    kComparison = 6,
    kBorderColor,
    kMinLod = 11,
    kMaxLod,
    kClampsReference,
  };

  explicit ShaderSamplers(Module& module)
      : module_(module), companions_(module.arena), functions_(module.arena) {}

  Value* setting(Builder& builder, Value* sampler, u32 word);

  /// What the lookup `op` gives. Unless it is a gather, `call` has a level that includes every bias.
  Value* look_up(Builder& builder, Op op, const Type* type, const TextureCall& call);

 private:
  class Lookup;

  Global* companion(Value* sampler, ResourceRole role);

  Module& module_;
  const Type* settings_type_ = nullptr;
  Map<Pair<const Value*, u64>, Global*> companions_;
  Map<Pair<const Value*, const Value*>, HelperFunctions*> functions_;  // By texture and sampler.
};

}  // namespace refract::ir
