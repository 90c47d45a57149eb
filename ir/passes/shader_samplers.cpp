#include "ir/passes/shader_samplers.h"

#include "ir/library/sampling.hlsl.h"
#include "ir/options.h"
#include "ir/texture_queries.h"

namespace refract::ir {

namespace {

constexpr string_view kSettingNames[] = {"Filter",      "AddressU",       "AddressV",       "AddressW",
                                         "MipLODBias",  "MaxAnisotropy",  "ComparisonFunc", "BorderRed",
                                         "BorderGreen", "BorderBlue",     "BorderAlpha",    "MinLOD",
                                         "MaxLOD",      "ClampsReference"};
constexpr u32 kFloatSettings = 1U << ShaderSamplers::kLodBias | 0b111111U << ShaderSamplers::kBorderColor;

}  // namespace

/// Builds the body of one lookup's function.
class ShaderSamplers::Lookup {
 public:
  Lookup(ShaderSamplers& samplers, Builder& builder, const TextureCall& call, Scalar scalar)
      : samplers_(samplers),
        b_(builder),
        call_(call),
        texel_type_(builder.types.vector(scalar, 4)),
        is_cube_(call.texture->type->shape.dimension == Dimension::Cube) {}

  Value* gather() {
    // A cube is here only to be compared in a channel that a depth texture lacks.
    if (is_cube_) return b_.splat(compared(b_.float32(call_.component == 3 ? 1 : 0)), 4);
    constexpr u32 kCorners[] = {2, 3, 1, 0};
    return b_.construct_each(texel_type_, [&](u32 i) {
      Value* texel = fetch(tap(b_.uint32(0), b_.uint32(kCorners[i]), b_.float32(1)), b_.uint32(0));
      return compared(b_.extract(texel, call_.component));
    });
  }

  Value* sample() {
    Value* filter = setting(kFilter);
    Value* levels = texture_count(b_, Op::TextureLevels, call_.texture);
    Value* plan = named("plan", library("choose_level", {call_.level, filter, settings(kMinLod, 2), levels}));
    Value* first_level = b_.convert(b_.extract(plan, 0), Scalar::U32);
    // Direct3D does not blend integers.
    if (texel_type_->scalar != Scalar::F32)
      return fetch(tap(first_level, b_.uint32(0), b_.float32(0)), first_level);

    Value* corners = b_.uint32(1U << extent_count(call_.texture->type->shape));
    Value* total = b_.var(texel_type_, b_.module.name("total"), b_.module.zero(texel_type_));
    b_.repeat(b_.apply(Op::Add, {corners, corners}), [&](Value* i) {
      Value* level = named("level", b_.apply(Op::Add, {first_level, b_.apply(Op::Divide, {i, corners})}));
      Value* distance = b_.apply(Op::Subtract, {b_.convert(level, Scalar::F32), b_.extract(plan, 0)});
      Value* share = b_.apply(Op::Subtract, {b_.float32(1), b_.apply(Op::Abs, {distance})});
      Value* blends = b_.extract(plan, 1);
      Value* place = tap(level, b_.apply(Op::Remainder, {i, corners}), blends);
      Value* weight = named("weight", b_.apply(Op::Multiply, {b_.extract(place, 3), share}));
      b_.if_then(b_.apply(Op::Greater, {weight, b_.float32(0)}), [&] {
        Value* texel = fetch(place, level);
        if (call_.compare) texel = b_.splat(compared(b_.extract(texel, 0)), 4);
        Value* is_first = b_.apply(Op::Equal, {i, b_.uint32(0)});
        b_.store(total, library("add_tap", {b_.load(total), texel, weight, filter, is_first}));
      });
    });
    return call_.compare ? b_.extract(b_.load(total), 0) : b_.load(total);
  }

 private:
  Value* named(string_view name, Value* value) { return b_.let(value, b_.module.name(name)); }
  Value* setting(u32 word) { return samplers_.setting(b_, call_.sampler, word); }

  Value* settings(u32 first, u32 count) {
    const Scalar scalar = kFloatSettings >> first & 1 ? Scalar::F32 : Scalar::U32;
    return b_.construct_each(b_.types.vector(scalar, count), [&](u32 i) { return setting(first + i); });
  }

  Value* library(string_view name, List<Value*> arguments) {
    return call_library(b_, kSamplingLibrary, name, arguments);
  }

  Value* with_three_axes(Value* vector, float third) {
    if (vector->type->count == 3) return vector;
    return b_.construct(b_.types.vector(Scalar::F32, 3), {vector, b_.float32(third)});
  }

  Value* tap(Value* level, Value* corner, Value* blends) {
    Value* size = with_three_axes(b_.convert(texture_size(b_, call_.texture, level), Scalar::F32), 1);
    if (is_cube_) return named("tap", library("cube_tap", {call_.coords, size, corner, blends}));
    return named("tap", library("filter_tap", {with_three_axes(call_.coords, 0.5F), size, corner, blends,
                                               b_.resize(call_.offset, 3), settings(kAddressU, 3)}));
  }

  Value* fetch(Value* tap, Value* level) {
    TextureCall read{.texture = call_.texture, .coords = b_.resize(tap, call_.coords->type->count)};
    if (is_cube_) {
      read.sampler = samplers_.companion(call_.sampler, ResourceRole::NonFilteringSampler);
      read.layer = call_.layer;
      read.level = b_.convert(level, Scalar::F32);
      return read.add(b_, Op::Sample, texel_type_);
    }
    return b_.if_else(
        b_.any(b_.apply(Op::Less, {read.coords, b_.float32(0)})), texel_type_,
        [&] { return b_.convert(settings(kBorderColor, 4), texel_type_->scalar); },
        [&]() -> Value* {
          read.coords = b_.convert(read.coords, Scalar::I32);
          read.layer = call_.layer ? nearest_layer(b_, call_) : nullptr;
          read.level = level;
          return read.add(b_, Op::TextureLoad, texel_type_);
        });
  }

  Value* compared(Value* depth) {
    if (!call_.compare) return depth;
    return library("compare_depth", {call_.compare, depth, setting(kComparison), setting(kClampsReference)});
  }

  ShaderSamplers& samplers_;
  Builder& b_;
  const TextureCall& call_;
  const Type* texel_type_;
  bool is_cube_;
};

bool is_shader_sampler(const Module& module, const Resource& resource) {
  return innermost_element(resource.type)->is(TypeKind::Sampler) &&
         contains(module.options.shader_samplers, resource.name.text());
}

Global* ShaderSamplers::companion(Value* sampler, ResourceRole role) {
  Global*& made = companions_[{sampler, static_cast<u64>(role)}];
  if (made) return made;
  const bool is_state = role == ResourceRole::SamplerState;
  if (!settings_type_)
    settings_type_ = buffer_of_words(module_, "SamplerDesc", kSettingNames, kFloatSettings);
  const Type* type = is_state ? settings_type_ : module_.types.resource(TypeKind::Sampler, {}, nullptr);
  const Name name =
      module_.name(format(module_.arena, "{}_{}", sampler->name, is_state ? "state" : "nearest"));
  made = add_companion(module_, *sampler->as<Global>()->resource, role, type, name);
  made->resource->texture_use.sampler_type = SamplerType::NonFiltering;
  return made;
}

Value* ShaderSamplers::setting(Builder& builder, Value* sampler, u32 word) {
  return load_member(builder, companion(sampler, ResourceRole::SamplerState), word);
}

Value* ShaderSamplers::look_up(Builder& builder, Op op, const Type* type, const TextureCall& call) {
  TextureCall inner = call;
  if (!inner.offset && call.texture->type->shape.dimension != Dimension::Cube)
    inner.offset = module_.zero(module_.types.with_scalar(call.coords->type, Scalar::I32));
  constexpr string_view kNames[] = {"coords", "layer", "reference", "lod", "offset"};
  Value** const operands[] = {&inner.coords, &inner.layer, &inner.compare, &inner.level, &inner.offset};
  Vec<string_view> names(module_.arena);
  Vec<Value*> arguments(module_.arena);
  for (size_t i = 0; i < std::size(operands); ++i) {
    if (!*operands[i]) continue;
    names.push(kNames[i]);
    arguments.push(*operands[i]);
  }

  HelperFunctions*& functions = functions_[{call.texture, call.sampler}];
  if (!functions) functions = module_.arena.make<HelperFunctions>(module_, HelperFunctions::kNamesAreStems);
  const bool is_gather = op == Op::Gather || op == Op::GatherCompare;
  const string_view stem =
      format(module_.arena, "{}_{}{}", call.texture->name, info(op).text,
             is_gather ? string_view("_r_g_b_a").substr(size_t{2} * call.component, 2) : "");
  return functions->call(builder, stem, names.list(), arguments.list(), type,
                         [&](Builder& body, List<Value*> parameters) {
                           size_t next = 0;
                           for (Value** operand : operands) {
                             if (*operand) *operand = parameters[next++];
                           }
                           Lookup lookup(*this, body, inner, type->scalar);
                           return is_gather ? lookup.gather() : lookup.sample();
                         });
}

}  // namespace refract::ir
