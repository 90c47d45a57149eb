#include "driver/reflection.h"

#include "backends/common/vertex_layout.h"
#include "driver/interface.h"
#include "ir/texel_format.h"

namespace refract {
namespace {

using ir::TypeKind;

constexpr u32 kReflectionVersion = 1;

class ReflectionWriter {
 public:
  ReflectionWriter(Arena& arena, Json& json) : arena_(arena), json_(json) {}

  void write(List<Reflector*> targets) {
    json_.begin_object().field("version", kReflectionVersion).key("entryPoints").begin_array();
    for (const Interface::Entry& entry : Interface::of(arena_, targets).entries) write_entry(entry);
    json_.end();
    Set<string_view> keys(arena_);
    for (Reflector* target : targets) {
      if (!keys.add(target->key)) continue;
      target->write_pipeline(json_.key(target->key).begin_object());
      json_.end();
    }
    json_.end();
  }

 private:
  void write_entry(const Interface::Entry& merged) {
    const ir::EntryPoint& entry = *merged.entry;
    json_.begin_object()
        .field("name", entry.name)
        .field("stage", entry.is_library ? "library" : name_of(entry.stage));
    if (entry.stage == ir::Stage::Compute) {
      json_.key("workgroupSize").begin_array(Json::kOneLine);
      for (const u32 size : entry.workgroup_size) json_.value(size);
      json_.end();
    }
    merged.write_targets(json_);
    write_signature(entry, "inputs", false);
    write_signature(entry, "outputs", true);
    json_.key("overrides").begin_array();
    for (const ir::Global* global : merged.overrides) write_override(*global);
    json_.end().key("bindings").begin_array();
    for (const Interface::Binding& binding : merged.bindings) write_binding(binding);
    json_.end().end();
  }

  void write_signature(const ir::EntryPoint& entry, string_view key, bool is_output) {
    const bool is_interpolated = entry.stage == (is_output ? ir::Stage::Vertex : ir::Stage::Pixel);
    json_.key(key).begin_array();
    for (const ir::SignatureElement& element : entry.signature) {
      if (element.is_output != is_output) continue;
      const ir::StageVariable& variable = element.variable;
      json_.begin_object(Json::kOneLine).field("name", element.name);
      json_.field("semantic", variable.semantic).field("semanticIndex", variable.semantic_index);
      json_.field("type", hlsl_name(arena_, element.type));
      if (variable.location != ir::kUnset) json_.field("location", variable.location);
      if (variable.blend_index != ir::kUnset) json_.field("blendIndex", variable.blend_index);
      if (variable.system_value != ir::SystemValue::None) {
        json_.field("isSystemValue", true);
      } else if (is_interpolated) {
        json_.field("interpolation", name_of(variable.interpolation));
        json_.field("sampling", name_of(variable.sampling));
      } else if (!is_output) {
        json_.field("format", vertex_format(arena_, element.type).name);
      }
      json_.end();
    }
    json_.end();
  }

  void write_override(const ir::Global& global) {
    json_.begin_object(Json::kOneLine).field("id", global.override_id).field("name", global.name);
    json_.field("type", hlsl_name(arena_, global.type));
    if (const ir::Constant* value = global.initializer) {
      const ir::Scalar scalar = value->type->scalar;
      json_.key("default");
      if (scalar == ir::Scalar::Bool) {
        json_.value(value->bits != 0);
      } else if (is_float(scalar)) {
        json_.value(static_cast<float>(value->real()));
      } else {
        json_.value(value->integer());
      }
    }
    json_.end();
  }

  void write_binding(const Interface::Binding& binding) {
    const ir::Resource& resource = *binding.resource;
    json_.begin_object().field("name", resource.name).field("role", name_of(resource.role));
    if (resource.element != ir::kUnset) json_.field("element", resource.element);
    if (resource.is_host_owned) json_.field("owner", "host");
    if (resource.is_layered) json_.field("isLayered", true);
    if (resource.role == ir::ResourceRole::Resource || is_companion(resource.role)) {
      const u64 index =
          u64{resource.register_index} + (resource.element == ir::kUnset ? 0 : resource.element);
      json_.field("register", format(arena_, "{}{}", resource.register_class, index));
      json_.field("space", resource.register_space);
    }
    json_.field("type", hlsl_name(arena_, resource.type));
    binding.write_slots(json_);
    if (binding.layout) write_buffer(binding);
    json_.end();
  }

  void write_buffer(const Interface::Binding& binding) {
    if (binding.layout->size > 0) json_.field("bufferSize", binding.bound_size());
    json_.key("layout").begin_object();
    if (const ir::TexelFormat* texels = binding.format) {
      json_.field("format", texels->name.empty() ? texels->qualifier : texels->name);
      json_.field("stride", texels->bytes());
    } else {
      write_layout(*binding.layout);
    }
    json_.end();
  }

  static Json::Layout style_of(const ir::Layout& layout) {
    return ir::innermost_element(layout.type)->is(TypeKind::Struct) ? Json::kLines : Json::kOneLine;
  }

  void write_layout(const ir::Layout& layout) {
    const ir::Type* type = layout.type;
    json_.field("type", hlsl_name(arena_, type));
    if (!type->is(TypeKind::Array) || type->count > 0) json_.field("size", layout.size);
    if (type->is(TypeKind::Matrix)) {
      json_.field("matrixOrder", layout.transposed ? "column-major" : "row-major");
      json_.field("matrixStride", layout.stride);
    } else if (type->is(TypeKind::Array)) {
      if (type->count > 0) json_.field("length", type->count);
      json_.field("stride", layout.stride).key("element").begin_object(style_of(layout));
      write_layout(*layout.element);
      json_.end();
    } else if (type->is(TypeKind::Struct)) {
      json_.key("members").begin_array();
      for (u32 i = 0; i < type->count; ++i) {
        const ir::Field& field = layout.fields[i];
        if (field.layout->size == 0) continue;
        json_.begin_object(style_of(*field.layout));
        json_.field("name", type->members[i].name).field("offset", field.offset);
        write_layout(*field.layout);
        json_.end();
      }
      json_.end();
    }
  }

  Arena& arena_;
  Json& json_;
};

}  // namespace

void write_reflection(Arena& arena, List<Reflector*> targets, Json& json) {
  ReflectionWriter(arena, json).write(targets);
}

}  // namespace refract
