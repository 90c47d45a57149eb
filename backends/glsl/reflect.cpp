#include "backends/glsl/reflect.h"

#include "backends/common/vertex_layout.h"
#include "backends/glsl/binding_numbers.h"
#include "backends/glsl/spellings.h"
#include "ir/options.h"
#include "ir/texel_format.h"

namespace refract::glsl {
namespace {

using namespace ir;

constexpr string_view kCoverMain =
    "void main() { gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, "
    "1.0); }";

string_view texture_target(const ResourceShape& shape) {
  if (shape.dimension == Dimension::D3) return "TEXTURE_3D";
  if (shape.dimension == Dimension::Cube)
    return shape.is_arrayed ? "TEXTURE_CUBE_MAP_ARRAY" : "TEXTURE_CUBE_MAP";
  if (shape.is_multisampled)
    return shape.is_arrayed ? "TEXTURE_2D_MULTISAMPLE_ARRAY" : "TEXTURE_2D_MULTISAMPLE";
  return shape.is_arrayed ? "TEXTURE_2D_ARRAY" : "TEXTURE_2D";
}

/// The arguments of `glVertexAttribPointer` or `glVertexAttribIPointer`.
void write_attribute(Json& json, const VertexAttribute& attribute) {
  const Scalar scalar = attribute.format.scalar;
  const string_view type = size_of(scalar) == 2 ? (is_float(scalar)    ? "HALF_FLOAT"
                                                   : is_signed(scalar) ? "SHORT"
                                                                       : "UNSIGNED_SHORT")
                                                : (is_float(scalar)    ? "FLOAT"
                                                   : is_signed(scalar) ? "INT"
                                                                       : "UNSIGNED_INT");
  json.field("location", attribute.input->variable.location)
      .field("size", attribute.format.size / size_of(scalar));
  json.field("type", type).field("isInteger", !is_float(scalar)).field("offset", attribute.offset);
}

class GlslReflector final : public Reflector {
 public:
  GlslReflector(Program& program, const InterfaceNames& names)
      : Reflector("glsl", program.module), program_(program), names_(names) {}

  List<Global*> bindings(const EntryPoint& /*entry*/) override {
    Vec<Global*> bound(module.arena);
    for (Global* global : module.globals) {
      if (global->resource && (name_of(global) || program_.replaced.contains(global->resource)))
        bound.push(global);
    }
    return bound.list();
  }

  void write_entry(Json& json, const EntryPoint& entry) override {
    const bool is_fragment = entry.stage == Stage::Pixel || program_.is_kernel();
    json.field("version", directive_name(program_.version));
    json.field("stage", is_fragment ? "fragment" : entry.stage == Stage::Vertex ? "vertex" : "compute");
    json.key("extensions").begin_array(Json::kOneLine);
    for (const string_view extension : program_.extensions) json.value(extension);
    json.end();
    write_state(json, entry);
    write_samplers(json);
    write_uniforms(json);
    write_overrides(json);
    if (entry.stage == Stage::Vertex) write_vertex_buffers(json, module.arena, entry, write_attribute);
    if (program_.is_kernel()) write_kernel(json);
  }

  void write_binding(Json& json, const EntryPoint& /*entry*/, const Global& global) override {
    const Resource& resource = *global.resource;
    const Type* type = innermost_element(resource.type);
    if (type->is(TypeKind::Sampler)) {
      json.field("kind", "sampler");
    } else if (type->is(TypeKind::Texture)) {
      const bool is_image = type->shape.is_writable && has_compute(program_.version);
      json.field("kind", is_image ? "image" : "texture").field("target", texture_target(global.type->shape));
      if (is_image) write_image(json, resource);
    } else if (const Name name = name_of(&global)) {
      json.field("kind", global.space == Space::Uniform ? "uniform-block" : "storage-block");
      json.field("name", name).field("binding", bindings_.of(resource));
    } else if (type->shape.buffer == BufferKind::Constant) {
      write_loose_uniforms(json.field("kind", "uniforms"), resource);
    } else {
      json.field("kind", "data-texture").field("internalFormat", "R32UI");
      for (const TextureUniform& uniform : program_.textures) {
        if (uniform.texture == &resource && name_of(uniform.global))
          json.field("name", name_of(uniform.global));
      }
    }
  }

  void write_pipeline(Json& /*json*/) override {}

 private:
  /// Empty if it was not printed.
  Name name_of(const Global* global) const { return names_.of_global.get(global); }

  string_view type_name(const Type* type) const {
    Text text(module.arena);
    append_type_name(text, type);
    return text.view();
  }

  static void write_reference(Json& json, string_view key, const Resource& resource) {
    json.key(key).begin_object(Json::kOneLine).field("name", resource.name);
    if (resource.element != kUnset) json.field("element", resource.element);
    json.end();
  }

  void write_state(Json& json, const EntryPoint& entry) const {
    static constexpr string_view kSurfaces[] = {"either", "canvas", "texture"};
    if (entry.stage == Stage::Compute) return;
    json.field("surface", kSurfaces[static_cast<u8>(module.options.gl_surface)]);
    if (entry.stage == Stage::Vertex) {
      json.field("clipDistances", program_.clip_distances);
      return;
    }
    bool has_flat_input = false;
    for (const Global* input : entry.inputs) {
      has_flat_input |= input->variable->system_value == SystemValue::None &&
                        input->variable->interpolation == Interpolation::Flat;
    }
    json.field("needsFirstProvokingVertex", has_flat_input);
  }

  void write_samplers(Json& json) const {
    json.key("samplers").begin_array();
    for (const TextureUniform& uniform : program_.textures) {
      const bool is_data = innermost_element(uniform.texture->type)->is(TypeKind::Buffer);
      if (!name_of(uniform.global) || uniform.global->type->shape.is_writable || is_data) continue;
      json.begin_object(Json::kOneLine)
          .field("name", name_of(uniform.global))
          .field("type", type_name(uniform.global->type));
      write_reference(json, "texture", *uniform.texture);
      if (uniform.sampler) write_reference(json, "sampler", *uniform.sampler);
      if (uniform.needs_base_level_only) json.field("needsBaseLevelOnly", true);
      json.end();
    }
    json.end();
  }

  void write_uniforms(Json& json) const {
    json.key("uniforms").begin_array();
    for (const HostUniform& uniform : program_.uniforms) {
      if (!name_of(uniform.global)) continue;
      json.begin_object(Json::kOneLine).field("name", name_of(uniform.global));
      json.field("type", type_name(uniform.global->type->element)).field("role", glsl::name_of(uniform.role));
      if (uniform.resource) write_reference(json, "resource", *uniform.resource);
      json.end();
    }
    json.end();
  }

  void write_overrides(Json& json) const {
    json.key("overrides").begin_array();
    for (const Global* global : module.globals) {
      if (global->space != Space::Override || !name_of(global)) continue;
      json.begin_object(Json::kOneLine).field("name", global->name).field("macro", name_of(global)).end();
    }
    json.end();
  }

  void write_kernel(Json& json) const {
    json.key("kernel").begin_object();
    json.field("vertexShader",
               format(module.arena, "#version {}\n{}\n", directive_name(program_.version), kCoverMain));
    json.key("outputs").begin_array();
    for (const KernelOutput& output : program_.kernel_outputs) {
      write_reference(json.begin_object(Json::kOneLine), "resource", *output.resource);
      json.field("location", output.location).end();
    }
    json.end().end();
  }

  void write_image(Json& json, const Resource& resource) const {
    const TextureUse& use = resource.texture_use;
    json.field("binding", bindings_.of(resource)).field("format", use.format->name);
    json.field("qualifier", use.format->qualifier);
    json.field("access", !use.is_written ? "READ_ONLY" : use.is_read ? "READ_WRITE" : "WRITE_ONLY");
  }

  void write_loose_uniforms(Json& json, const Resource& buffer) const {
    json.key("uniforms").begin_array();
    for (const LooseUniform& uniform : program_.loose_uniforms) {
      if (uniform.buffer != &buffer || !name_of(uniform.global)) continue;
      const Type* type = uniform.global->type->element;
      json.begin_object().field("name", name_of(uniform.global)).field("member", uniform.member);
      if (prints_as_array(type)) json.field("length", type->count);
      while (prints_as_array(type)) type = type->element;
      json.field("type", type->is(TypeKind::Struct) ? "struct" : type_name(type)).end();
    }
    json.end();
  }

  Program& program_;
  BindingNumbers bindings_{program_.module};
  const InterfaceNames& names_;
};

}  // namespace

Reflector* make_reflector(Program& program, const InterfaceNames& names) {
  return program.module.arena.make<GlslReflector>(program, names);
}

}  // namespace refract::glsl
