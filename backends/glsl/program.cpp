#include "backends/glsl/program.h"

#include "ir/bindings.h"
#include "ir/passes/shader_samplers.h"
#include "ir/stage_builder.h"

namespace refract::glsl {

using namespace ir;

namespace {

constexpr Error<3> kNeedsLaterVersion{"needs-later-glsl", "{} has no {}; the lowest target that does is {}"};
constexpr Error<1> kNotInGlsl{"not-in-glsl", "GLSL has no {}"};

struct RoleInfo {
  string_view name;
  string_view identifier;  // Or what follows its resource's.
  Scalar scalar;
  u32 width = 1;
};

constexpr RoleInfo kRoles[] = {
    {"to-texture", "refract_to_texture", Scalar::Bool},
    {"canvas-height", "refract_canvas_height", Scalar::F32},
    {"first-instance", "refract_first_instance", Scalar::U32},
    {"base-vertex", "refract_base_vertex", Scalar::U32},
    {"group-count", "refract_group_count", Scalar::U32, 3},
    {"output", "refract_output", Scalar::U32},
    {"output-width", "refract_output_width", Scalar::U32},
    {"byte-length", "byte_length", Scalar::U32},
    {"levels", "levels", Scalar::U32},
    {"samples", "samples", Scalar::U32},
};

enum class BindingKind : u8 { None, UniformBlock, StorageBlock, Image };

BindingKind binding_kind(const Resource& declaration) {
  const Type* type = innermost_element(declaration.type);
  if (type->is(TypeKind::Texture)) return type->shape.is_writable ? BindingKind::Image : BindingKind::None;
  if (!type->is(TypeKind::Buffer)) return BindingKind::None;
  return type->shape.buffer == BufferKind::Constant ? BindingKind::UniformBlock : BindingKind::StorageBlock;
}

bool may_have_counter(const Resource& declaration) {
  const Type* type = innermost_element(declaration.type);
  return type->is(TypeKind::Buffer) && type->shape.buffer == BufferKind::Structured &&
         type->shape.is_writable;
}

}  // namespace

string_view name_of(UniformRole role) { return kRoles[static_cast<u8>(role)].name; }

Program::Program(Module& source, Version target, EntryPoint& only_entry)
    : module(source),
      version(target),
      entry(only_entry),
      extensions(source.arena),
      uniforms(source.arena),
      textures(source.arena),
      loose_uniforms(source.arena),
      kernel_outputs(source.arena),
      replaced(source.arena),
      measured(source.arena),
      known_uniforms_(source.arena) {}

void Program::require_extension(string_view name) {
  if (!contains(extensions, name)) extensions.push(name);
}

Value* Program::uniform(Builder& builder, UniformRole role, const Resource* resource) {
  Global*& global = known_uniforms_[{resource, static_cast<u64>(role)}];
  if (!global) {
    const RoleInfo& info = kRoles[static_cast<u8>(role)];
    global = module.add_global(Space::Uniform, module.types.vector(info.scalar, info.width),
                               module.name(info.identifier));
    uniforms.push({global, role, resource});
  }
  return builder.load(global);
}

Global* Program::add_stage_variable(Space space, const Type* type, string_view hint,
                                    const StageVariable& variable) {
  return ir::add_stage_variable(module, entry, space, type, module.name(hint), variable);
}

void Program::refuse(Loc loc, string_view what, Version lowest) const {
  module.context.diagnostics.report(loc, kNeedsLaterVersion, target_name(version), what, target_name(lowest));
}

void Program::refuse(Loc loc, string_view what) const {
  module.context.diagnostics.report(loc, kNotInGlsl, what);
}

u32 binding_of(const Module& module, const Resource& resource) {
  // Declared resources come first, then added ones, then the later elements of unbounded arrays, interleaved.
  struct Tally {
    u32 resources = 0;
    u32 added = 0;
    u32 unbounded = 0;
  };
  const Resource& declaration = *resource.declaration;
  const BindingKind kind = binding_kind(resource.role == ResourceRole::SamplerState ? resource : declaration);
  Tally earlier;
  Tally all;
  for (const Resource* other : module.bindings->declared) {
    if (other == &declaration) earlier = all;
    if (kind == BindingKind::UniformBlock &&
        (other->role == ResourceRole::DrawParameters || is_shader_sampler(module, *other))) {
      all.added += other->length;
      continue;
    }
    if (binding_kind(*other) != kind) continue;
    all.resources += max(other->length, 1U);
    all.added += may_have_counter(*other) ? max(other->length, 1U) : 0;
    all.unbounded += other->length == 0 ? 1 : 0;
  }
  const bool is_added = is_companion(resource.role) || resource.role == ResourceRole::DrawParameters;
  const u32 element = resource.element == kUnset ? 0 : resource.element;
  if (declaration.length == 0 && element > 0) {
    const u32 place = (element - 1) * all.unbounded + earlier.unbounded;
    return all.resources + all.added + (all.added > 0 ? 2 * place : place) + (is_added ? 1 : 0);
  }
  return element + (is_added ? all.resources + earlier.added : earlier.resources);
}

}  // namespace refract::glsl
