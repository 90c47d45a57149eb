#include "backends/wgsl/reflect.h"

#include "backends/common/vertex_layout.h"
#include "backends/wgsl/legalize_textures.h"
#include "backends/wgsl/limits.h"
#include "ir/options.h"
#include "ir/texel_format.h"

namespace refract::wgsl {
namespace {

/// A `GPUShaderStage` flag.
constexpr u32 visibility_of(ir::Stage stage) { return 1U << static_cast<u32>(stage); }

string_view view_dimension(const ir::ResourceShape& shape) {
  switch (shape.dimension) {
    case ir::Dimension::D1: return "1d";
    case ir::Dimension::D2: return shape.is_arrayed ? "2d-array" : "2d";
    case ir::Dimension::D3: return "3d";
    case ir::Dimension::Cube: break;
  }
  return shape.is_arrayed ? "cube-array" : "cube";
}

/// The part of a `GPUBindGroupLayoutEntry` that says what is bound.
void write_binding_layout(Json& json, const ir::Global& global) {
  static constexpr string_view kSamplerTypes[] = {"filtering", "non-filtering", "comparison"};
  static constexpr string_view kSampleTypes[] = {"float", "unfilterable-float", "depth", "sint", "uint"};
  const ir::TextureUse& use = global.resource->texture_use;
  const ir::ResourceShape& shape = global.type->shape;
  switch (binding_kind(global)) {
    case BindingKind::UniformBuffer: json.key("buffer").begin_object().field("type", "uniform"); break;
    case BindingKind::StorageBuffer:
      json.key("buffer").begin_object();
      json.field("type", is_writable(*global.resource) ? "storage" : "read-only-storage");
      break;
    case BindingKind::Sampler:
      json.key("sampler").begin_object().field("type", kSamplerTypes[static_cast<u8>(use.sampler_type)]);
      break;
    case BindingKind::Texture:
      json.key("texture").begin_object().field("sampleType", kSampleTypes[static_cast<u8>(use.sample_type)]);
      json.field("viewDimension", view_dimension(shape)).field("multisampled", shape.is_multisampled);
      break;
    case BindingKind::StorageTexture:
      json.key("storageTexture").begin_object();
      json.field("access", use.is_read ? (use.is_written ? "read-write" : "read-only") : "write-only");
      json.field("format", use.format->name).field("viewDimension", view_dimension(shape));
      break;
  }
  json.end();
}

void write_attribute(Json& json, const VertexAttribute& attribute) {
  json.field("shaderLocation", attribute.input->variable.location);
  json.field("offset", attribute.offset).field("format", attribute.format.name);
}

class WgslReflector final : public Reflector {
 public:
  WgslReflector(ir::Module& printed_module, List<PrintedEntry> printed)
      : Reflector("wgsl", printed_module), printed_(printed) {}

  void write_entry(Json& json, const ir::EntryPoint& entry) override {
    u32 position = 0;
    while (module.entries[position] != &entry) ++position;
    json.field("name", printed_[position].name);
    write_features(json, printed_[position].features, bindings(entry));
    Limits limits;
    limits.add_entry(module, entry);
    write_limits(json, limits);
    if (entry.stage == ir::Stage::Vertex) write_vertex_buffers(json, module.arena, entry, write_attribute);
  }

  void write_binding(Json& json, const ir::EntryPoint& /*entry*/, const ir::Global& global) override {
    json.field("group", global.resource->slot.group).field("binding", global.resource->slot.binding);
    write_binding_layout(json, global);
  }

  void write_pipeline(Json& json) override {
    Vec<ir::Global*> all(module.arena);
    const Map<const ir::Global*, u32> visibility = visibilities(all);

    Vec<string_view> features(module.arena);
    for (const PrintedEntry& entry : printed_) features.append(entry.features);
    write_features(json, features.list(), all.list());

    Limits limits;
    for (const ir::EntryPoint* entry : module.entries) {
      limits.add_entry(module, *entry);
      Vec<ir::Global*> visible(module.arena, all.list());
      visible.remove_if(
          [&](const ir::Global* global) { return !(visibility.get(global) & visibility_of(entry->stage)); });
      limits.add_stage(visible.list());
    }
    write_limits(json, limits);

    u32 group_count = 0;
    for (const ir::Global* global : all) group_count = max(group_count, global->resource->slot.group + 1);
    json.key("bindGroupLayouts").begin_array();
    for (u32 group = 0; group < group_count; ++group) {
      json.begin_object().key("entries").begin_array();
      for (const ir::Global* global : all) {
        if (global->resource->slot.group != group) continue;
        json.begin_object(Json::kOneLine).field("binding", global->resource->slot.binding);
        write_binding_layout(json.field("visibility", visibility.get(global)), *global);
        json.end();
      }
      json.end().end();
    }
    json.end();
  }

 private:
  /// Which stages see each binding of the module, and, in `all`, those bindings.
  /// One that is kept although no entry point uses it is visible to no stage.
  Map<const ir::Global*, u32> visibilities(Vec<ir::Global*>& all) {
    Map<const ir::Global*, u32> visibility(module.arena);
    for (const ir::EntryPoint* entry : module.entries) {
      for (const ir::Global* global : bindings(*entry)) visibility[global] |= visibility_of(entry->stage);
    }
    for (ir::Global* global : module.globals) {
      if (!global->resource) continue;
      if (visibility.contains(global) || module.options.keeps_unused_resources) all.push(global);
    }
    return visibility;
  }

  void write_features(Json& json, List<string_view> enabled, List<ir::Global*> bound) const {
    Set<string_view> written(module.arena);
    const auto write = [&](string_view feature) {
      if (!feature.empty() && written.add(feature)) json.value(feature);
    };
    json.key("requiredFeatures").begin_array(Json::kOneLine);
    for (const string_view feature : enabled) write(feature);
    for (const ir::Global* global : bound) {
      if (binding_kind(*global) == BindingKind::StorageTexture) write(required_feature(*global->resource));
    }
    json.end();
  }

  static void write_limits(Json& json, const Limits& limits) {
    json.key("requiredLimits").begin_object(Json::kOneLine);
    limits.for_each_above_default([&](string_view name, u64 value) { json.field(name, value); });
    json.end();
  }

  List<PrintedEntry> printed_;
};

}  // namespace

Reflector* make_reflector(ir::Module& module, List<PrintedEntry> printed) {
  return module.arena.make<WgslReflector>(module, printed);
}

}  // namespace refract::wgsl
