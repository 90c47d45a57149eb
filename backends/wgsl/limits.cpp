#include "backends/wgsl/limits.h"

namespace refract::wgsl {
namespace {

using ir::SystemValue;
using ir::TypeKind;

struct DefaultLimit {
  string_view name;
  u32 value;
};

/// WebGPU, section 3.6.2, in the order of `Limits::Limit`.
constexpr DefaultLimit kDefaults[] = {
    {"maxUniformBuffersPerShaderStage", 12},
    {"maxStorageBuffersPerShaderStage", 8},
    {"maxSamplersPerShaderStage", 16},
    {"maxSampledTexturesPerShaderStage", 16},
    {"maxStorageTexturesPerShaderStage", 4},
    {"maxUniformBufferBindingSize", 65536},
    {"maxVertexAttributes", 16},
    {"maxInterStageShaderVariables", 16},
    {"maxColorAttachments", 8},
    {"maxComputeWorkgroupStorageSize", 16384},
    {"maxComputeInvocationsPerWorkgroup", 256},
    {"maxComputeWorkgroupSizeX", 256},
    {"maxComputeWorkgroupSizeY", 256},
    {"maxComputeWorkgroupSizeZ", 64},
};

struct Extent {
  u64 size;
  u32 alignment;
};

/// WGSL's SizeOf and AlignOf.
Extent extent_of(const ir::Type* type) {
  if (type->is(TypeKind::Struct)) {
    Extent whole{0, 1};
    for (const ir::Member& member : type->members) {
      const Extent part = extent_of(member.type);
      whole.size = round_up<u64>(whole.size, part.alignment) + max<u64>(part.size, member.padded_size);
      whole.alignment = max(whole.alignment, part.alignment);
    }
    return {round_up<u64>(whole.size, whole.alignment), whole.alignment};
  }
  if (type->is(TypeKind::Array) || type->is(TypeKind::Matrix)) {
    const Extent element = extent_of(type->element);
    return {round_up<u64>(element.size, element.alignment) * type->count, element.alignment};
  }
  const u32 width = type->is(TypeKind::Vector) ? type->count : 1;
  return {u64{size_of(type->scalar)} * width, size_of(type->scalar) * (width == 3 ? 4 : width)};
}

}  // namespace

BindingKind binding_kind(const ir::Global& global) {
  if (global.space == ir::Space::Uniform) return BindingKind::UniformBuffer;
  if (global.space == ir::Space::Storage) return BindingKind::StorageBuffer;
  if (global.type->is(TypeKind::Sampler)) return BindingKind::Sampler;
  return global.type->shape.is_writable ? BindingKind::StorageTexture : BindingKind::Texture;
}

void Limits::add_entry(ir::Module& module, const ir::EntryPoint& entry) {
  add_stage(ir::resources_of(module, entry));
  if (entry.stage != ir::Stage::Compute) {
    add_stage_variables(entry);
    return;
  }
  u64 storage = 0;
  for (const ir::Global* global : ir::globals_of(module, entry)) {
    if (global->space == ir::Space::Workgroup)
      storage += round_up<u64>(extent_of(global->type->element).size, 16);
  }
  need(kWorkgroupStorage, storage);
  u64 invocations = 1;
  for (u32 axis = 0; axis < 3; ++axis) {
    need(kWorkgroupSizeX + axis, entry.workgroup_size[axis]);
    invocations *= entry.workgroup_size[axis];
  }
  need(kInvocations, invocations);
}

void Limits::add_stage(List<ir::Global*> bindings) {
  u32 counts[kLimitCount] = {};
  for (const ir::Global* global : bindings) {
    const u32 limit = static_cast<u32>(binding_kind(*global));
    need(limit, ++counts[limit]);
    if (limit == kUniformBuffers) need(kUniformBufferSize, extent_of(global->type->element).size);
  }
}

void Limits::add_stage_variables(const ir::EntryPoint& entry) {
  const bool is_vertex = entry.stage == ir::Stage::Vertex;
  u32 clip_distances = 0;
  u32 locations = 0;
  u32 slots = 0;  // Some system values take a varying's place.
  for (const ir::Global* global : is_vertex ? entry.outputs : entry.inputs) {
    const ir::StageVariable& variable = *global->variable;
    if (variable.location != ir::kUnset) locations = max(locations, variable.location + 1);
    if (variable.system_value == SystemValue::ClipDistance) {
      clip_distances += global->type->element->count;
    } else if (variable.system_value != SystemValue::Position) {
      ++slots;
    }
  }
  need(kInterStageVariables, max(slots, locations) + round_up(clip_distances, 4U) / 4);
  for (const ir::Global* global : is_vertex ? entry.inputs : entry.outputs) {
    const u32 location = global->variable->location;
    if (location != ir::kUnset) need(is_vertex ? kVertexAttributes : kColorAttachments, u64{location} + 1);
  }
}

void Limits::for_each_above_default(Callback<void(string_view name, u64 value)> visit) const {
  static_assert(std::size(kDefaults) == kLimitCount);
  for (u32 limit = 0; limit < kLimitCount; ++limit) {
    if (needs_[limit] > kDefaults[limit].value) visit(kDefaults[limit].name, needs_[limit]);
  }
}

}  // namespace refract::wgsl
