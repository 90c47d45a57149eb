#pragma once

#include "ir/bindings.h"

namespace refract::wgsl {

enum class BindingKind : u8 { UniformBuffer, StorageBuffer, Sampler, Texture, StorageTexture };

/// Of a legalized global that has a `resource`.
BindingKind binding_kind(const ir::Global& global);

/// How much of each WebGPU limit some entry points need.
class Limits {
 public:
  void add_entry(ir::Module& module, const ir::EntryPoint& entry);
  /// Counts the bindings that one stage sees.
  void add_stage(List<ir::Global*> bindings);

  /// Visits those that a device lacks unless it is asked for them, by their `GPUSupportedLimits` names.
  void for_each_above_default(Callback<void(string_view name, u64 value)> visit) const;

 private:
  enum Limit : u8 {
    // The first are in the order of `BindingKind`.
    kUniformBuffers,
    kStorageBuffers,
    kSamplers,
    kSampledTextures,
    kStorageTextures,
    kUniformBufferSize,
    kVertexAttributes,
    kInterStageVariables,
    kColorAttachments,
    kWorkgroupStorage,
    kInvocations,
    kWorkgroupSizeX,
    kWorkgroupSizeY,
    kWorkgroupSizeZ,
    kLimitCount,
  };

  void need(u32 limit, u64 amount) { needs_[limit] = max(needs_[limit], amount); }
  void add_stage_variables(const ir::EntryPoint& entry);

  u64 needs_[kLimitCount] = {};
};

}  // namespace refract::wgsl
