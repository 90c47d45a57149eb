#include "backends/glsl/program.h"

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

}  // namespace refract::glsl
