#include "backends/glsl/combine_samplers.h"

#include "backends/glsl/binding_numbers.h"
#include "backends/glsl/program.h"
#include "ir/texel_format.h"
#include "ir/texture_queries.h"

namespace refract::glsl {
namespace {

using namespace ir;

/// As many as glslang allows. Drivers have fewer.
constexpr u32 kImageUnits = 80;
constexpr Error<3> kTooManyImages{
    "too-many-images", "'{}' would be image unit {} of {}; declare fewer writable textures ahead of it"};

/// The only formats that ES can both read and write through one uniform.
bool is_one_word(const TexelFormat& format) { return format.channels() == 1 && format.bits[0] == 32; }

bool is_es_format(const TexelFormat& format) {
  const bool is_normalized = format.kind == ChannelKind::Unorm || format.kind == ChannelKind::Snorm;
  return is_one_word(format) || (format.channels() == 4 && format.bits[0] == format.bits[3] &&
                                 (!is_normalized || format.bits[0] == 8));
}

class Combiner {
 public:
  explicit Combiner(Module& module)
      : module_(module),
        program_(Program::of(module)),
        made_(module.arena),
        any_(module.arena),
        fetchable_(module.arena) {}

  void run() {
    // Lookups come first, so that fetches and queries can share their uniforms and save texture units.
    for_each_texture_inst(module_, [&](Builder&, Inst* inst) {
      if (TextureCall::of(inst).sampler) redirect(inst);
    });
    for_each_texture_inst(module_, [&](Builder&, Inst* inst) {
      if (inst->op == Op::TextureLoad || inst->op == Op::TextureStore || inst->op == Op::TexelPointer)
        redirect(inst);
    });
    for_each_texture_inst(module_, [&](Builder&, Inst* inst) {
      if (inst->operand(0)->as<Global>()->resource) redirect(inst);
    });
  }

 private:
  void redirect(Inst* inst) {
    TextureCall call = TextureCall::of(inst);
    const Global* texture = call.texture->as<Global>();
    if (program_.replaced.add(texture->resource)) check_kind(inst->loc, texture->type->shape);
    call.texture = texture->type->shape.is_writable && has_compute(program_.version)
                       ? image_for(texture, inst)
                       : sampler_for(texture, call, inst->op == Op::TextureLoad);
    if (call.compare && texel_scalar(texture->type) != Scalar::F32)
      program_.refuse(inst->loc, "comparisons with integer textures");
    call.sampler = nullptr;
    call.assign_to(module_, inst);
  }

  void check_kind(Loc loc, const ResourceShape& shape) {
    const Version version = program_.version;
    const bool is_cube_array = shape.dimension == Dimension::Cube && shape.is_arrayed;
    if (shape.is_multisampled && shape.is_writable) {
      program_.refuse(loc, "writable multisampled textures");
    } else if (version == Version::Es300 && (shape.is_multisampled || is_cube_array)) {
      program_.refuse(loc, is_cube_array ? "cube texture arrays" : "multisampled textures", Version::Es310);
    } else if (is_cube_array && version != Version::V450) {
      program_.require_extension(is_es(version) ? "GL_EXT_texture_cube_map_array"
                                                : "GL_ARB_texture_cube_map_array");
    } else if (shape.is_multisampled && shape.is_arrayed && is_es(version)) {
      program_.require_extension("GL_OES_texture_storage_multisample_2d_array");
    }
  }

  Global* add(const Global* texture, ResourceShape shape, TextureUniform uniform) {
    const Type* texel = module_.types.vector(texel_scalar(texture->type), 4);
    uniform.global = module_.add_global(
        Space::Resource, module_.types.resource(TypeKind::Texture, shape, texel), {}, texture->loc);
    uniform.texture = texture->resource;
    any_[texture] = uniform.global;
    return program_.textures.push(uniform).global;
  }

  Global* sampler_for(const Global* texture, TextureCall& call, bool is_fetch) {
    const Resource* sampler = call.sampler ? call.sampler->as<Global>()->resource : nullptr;
    if (Global* shared = sampler ? nullptr : (is_fetch ? fetchable_ : any_).get(texture)) return shared;
    ResourceShape shape = texture->type->shape;
    const bool is_pinned = call.compare && shape.dimension == Dimension::Cube && shape.is_arrayed &&
                           call.level && is_absent_or_zero(call.level);
    if (is_pinned) call.level = nullptr;
    const bool needs_base_level_only = is_pinned && program_.entry.stage == Stage::Pixel;
    Global*& known = made_[{texture, {sampler, needs_base_level_only}}];
    if (known) return known;
    shape.is_writable = false;
    shape.is_comparison = call.sampler && call.sampler->type->shape.is_comparison;
    known = add(texture, shape, {.sampler = sampler, .needs_base_level_only = needs_base_level_only});
    if (sampler) program_.replaced.add(sampler);
    if (!shape.is_comparison) fetchable_[texture] = known;
    return known;
  }

  /// On ES, most formats take one uniform to read and another, at the same unit, to write.
  Global* image_for(const Global* texture, const Inst* inst) {
    const bool is_query = inst->op > Op::TexelPointer;
    if (Global* shared = is_query ? any_.get(texture) : nullptr) return shared;
    TextureUse& use = texture->resource->texture_use;
    settle_image(texture, inst->loc);
    const bool is_split = is_es(program_.version) && !is_one_word(*use.format);
    const bool is_read = is_split ? inst->op == Op::TextureLoad : use.is_read;
    Global*& known = made_[{texture, {nullptr, is_read}}];
    if (!known)
      known = add(texture, texture->type->shape,
                  {.is_read = is_read, .is_written = is_split ? !is_read : use.is_written});
    return known;
  }

  void settle_image(const Global* texture, Loc loc) {
    const TexelFormat*& format = texture->resource->texture_use.format;
    if (format->name.empty()) return program_.refuse(loc, "images of 64-bit integers");
    if (const u32 unit = bindings_.of(*texture->resource); unit >= kImageUnits) {
      module_.context.diagnostics.report(loc, kTooManyImages, texture->resource->name, unit, kImageUnits);
    }
    if (!is_es(program_.version) || is_es_format(*format)) return;
    if (declared_format(module_, *texture->resource, texture->type->element)) {
      return program_.refuse(loc, refract::format(module_.arena, "image format '{}'", format->qualifier),
                             Version::V450);
    }
    const string_view kind = format->name.substr(format->channels());
    format = find_texel_format(refract::format(module_.arena, "rgba{}", kind));
  }

  Module& module_;
  Program& program_;
  BindingNumbers bindings_{program_.module};
  /// By texture, sampler, and whether an image is for reading or a sampler has only its base level.
  Map<Pair<const Global*, Pair<const Resource*, u64>>, Global*> made_;
  Map<const Global*, Global*> any_;
  Map<const Global*, Global*> fetchable_;
};

}  // namespace

void combine_samplers(Module& module) { Combiner(module).run(); }

}  // namespace refract::glsl
