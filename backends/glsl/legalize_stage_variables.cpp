#include "backends/glsl/legalize_stage_variables.h"

#include "backends/glsl/program.h"
#include "ir/helper_functions.h"
#include "ir/options.h"
#include "ir/stage_builder.h"

namespace refract::glsl {
namespace {

using namespace ir;

constexpr string_view kLacking = "-";
constexpr string_view kSampleVariables = "GL_OES_sample_variables";
constexpr string_view kGeometry = "GL_EXT_geometry_shader";
constexpr string_view kLayerOutput = "GL_ARB_shader_viewport_layer_array";

struct Builtin {
  SystemValue value;
  Space space;
  string_view name;
  bool is_signed = false;
  string_view extensions[4] = {};  // By `Version`: what it needs there, or `kLacking`.
};

constexpr Builtin kBuiltins[] = {
    {SystemValue::Position, Space::Output, "gl_Position"},
    {SystemValue::Position, Space::Input, "gl_FragCoord"},
    {SystemValue::VertexId, Space::Input, "gl_VertexID", true},
    {SystemValue::InstanceId, Space::Input, "gl_InstanceID", true},
    {SystemValue::PointSize, Space::Output, "gl_PointSize"},
    {SystemValue::IsFrontFace, Space::Input, "gl_FrontFacing"},
    {SystemValue::Depth, Space::Output, "gl_FragDepth"},
    {SystemValue::DepthGreaterEqual, Space::Output, "gl_FragDepth"},
    {SystemValue::DepthLessEqual, Space::Output, "gl_FragDepth"},
    {SystemValue::DispatchThreadId, Space::Input, "gl_GlobalInvocationID"},
    {SystemValue::GroupId, Space::Input, "gl_WorkGroupID"},
    {SystemValue::GroupThreadId, Space::Input, "gl_LocalInvocationID"},
    {SystemValue::GroupIndex, Space::Input, "gl_LocalInvocationIndex"},
    {SystemValue::ClipDistance, Space::Output, "gl_ClipDistance"},
    {SystemValue::ClipDistance, Space::Input, "gl_ClipDistance"},
    {SystemValue::CullDistance, Space::Output, "gl_CullDistance", false, {kLacking, kLacking, kLacking}},
    {SystemValue::CullDistance, Space::Input, "gl_CullDistance", false, {kLacking, kLacking, kLacking}},
    {SystemValue::SampleIndex, Space::Input, "gl_SampleID", true, {kLacking, kSampleVariables, kLacking}},
    {SystemValue::Coverage, Space::Input, "gl_SampleMaskIn[0]", true, {kLacking, kSampleVariables, kLacking}},
    {SystemValue::Coverage, Space::Output, "gl_SampleMask[0]", true, {kLacking, kSampleVariables, kLacking}},
    {SystemValue::PrimitiveId, Space::Input, "gl_PrimitiveID", true, {kLacking, kGeometry}},
    {SystemValue::RenderTargetArrayIndex, Space::Input, "gl_Layer", true, {kLacking, kGeometry, kLacking}},
    {SystemValue::RenderTargetArrayIndex,
     Space::Output,
     "gl_Layer",
     true,
     {kLacking, kLacking, kLacking, kLayerOutput}},
    {SystemValue::ViewportArrayIndex, Space::Input, "gl_ViewportIndex", true, {kLacking, kLacking, kLacking}},
    {SystemValue::ViewportArrayIndex,
     Space::Output,
     "gl_ViewportIndex",
     true,
     {kLacking, kLacking, kLacking, kLayerOutput}},
    {SystemValue::StencilRef,
     Space::Output,
     "gl_FragStencilRefARB",
     true,
     {kLacking, kLacking, kLacking, "GL_ARB_shader_stencil_export"}},
};

bool is_distance(SystemValue value) {
  return value == SystemValue::ClipDistance || value == SystemValue::CullDistance;
}

class StageLegalizer {
 public:
  explicit StageLegalizer(Module& module)
      : module_(module),
        program_(Program::of(module)),
        entry_(program_.entry),
        b_(module),
        helpers_(module, HelperFunctions::kNamesAreStems) {}

  void run() {
    const List<Global*> inputs = module_.arena.copy(entry_.inputs.list());
    const List<Global*> outputs = module_.arena.copy(entry_.outputs.list());
    entry_.inputs.clear();
    entry_.outputs.clear();
    for (Global* input : inputs) {
      if (input->is_used()) replace(input, inputs);
    }
    // The position comes last, since a varying may need it as it was.
    position_ = find_system_value(outputs, SystemValue::Position);
    for (Global* output : outputs) {
      if (output != position_) replace(output, outputs);
    }
    if (position_) replace(position_, outputs);
    if (entry_.stage != Stage::Pixel) return;
    flip_derivatives();
    if (entry_.has_early_depth_stencil && !has_compute(program_.version)) check_early_tests();
  }

 private:
  Value* draws_to_texture(Builder& builder) {
    const GlSurface surface = module_.options.gl_surface;
    if (surface == GlSurface::Either) return program_.uniform(builder, UniformRole::ToTexture);
    return builder.boolean(surface == GlSurface::Texture);
  }

  /// Only a discard can tell that the tests come late.
  void check_early_tests() {
    for_each_inst(module_, [&](Inst* inst) {
      if (inst->op == Op::Discard)
        program_.refuse(inst->loc, "discard after [earlydepthstencil]", with_compute(program_.version));
    });
  }

  /// A canvas keeps OpenGL's upward y.
  void flip_derivatives() {
    for_each_inst(module_, [&](Inst* inst) {
      if (inst->op != Op::Ddy && inst->op != Op::DdyCoarse && inst->op != Op::DdyFine) return;
      b_.move_before(inst);
      Value* sign = b_.select(draws_to_texture(b_), b_.float32(1), b_.float32(-1));
      inst->replace_with(b_.apply(Op::Multiply, {b_.apply(inst->op, {inst->operand(0)}), sign}));
    });
  }

  /// Calls `read` for each load's value, or `write` with what each store stores.
  void rewrite_uses(Global* original, Callback<Value*()> read, Callback<void(Value*)> write) {
    while (original->is_used()) {
      Inst* user = original->first_use->user;
      b_.move_before(user);
      if (user->op == Op::Load) {
        user->replace_with(b_.convert(read(), user->type->scalar));
      } else {
        write(user->operand(1));
        user->remove();
      }
    }
  }

  void replace(Global* original, List<Global*> siblings) {
    const StageVariable& variable = *original->variable;
    const SystemValue value = variable.system_value;
    if (value == SystemValue::None || value == SystemValue::Target) return replace_declared(original);
    const string_view semantic =
        format(module_.arena, "{} for '{}'", original->space == Space::Input ? "input" : "output",
               variable.semantic ? variable.semantic : original->name);
    for (const Builtin& builtin : kBuiltins) {
      if (builtin.value != value || builtin.space != original->space) continue;
      const auto extension_in = [&](Version version) { return builtin.extensions[static_cast<u8>(version)]; };
      const string_view extension = extension_in(program_.version);
      if (extension == kLacking) {
        const Version next = with_compute(program_.version);
        return program_.refuse(original->loc, semantic,
                               extension_in(next) == kLacking ? Version::V450 : next);
      }
      if (!extension.empty()) program_.require_extension(extension);
      return is_distance(value) ? replace_distances(original, builtin, siblings)
                                : replace_builtin(original, builtin);
    }
    program_.refuse(original->loc, semantic);
  }

  void replace_builtin(Global* original, const Builtin& builtin) {
    const Type* type = builtin.is_signed ? module_.types.int32() : original->type->element;
    Global* global = program_.add_stage_variable(original->space, type, builtin.name, *original->variable);
    global->is_min_precision = builtin.value == SystemValue::SampleIndex;
    rewrite_uses(
        original, [&] { return from_gl(builtin.value, b_.load(global)); },
        [&](Value* value) {
          b_.store(global, builtin.value == SystemValue::Position ? to_clip_space(value)
                                                                  : b_.convert(value, type->scalar));
        });
  }

  Value* from_gl(SystemValue kind, Value* value) {
    const auto plus = [&](UniformRole role) {
      return b_.apply(Op::Add, {b_.convert(value, Scalar::U32), program_.uniform(b_, role)});
    };
    if (kind == SystemValue::InstanceId) return plus(UniformRole::FirstInstance);
    if (kind == SystemValue::VertexId && is_es(program_.version)) return plus(UniformRole::BaseVertex);
    if (kind != SystemValue::Position || module_.options.gl_surface == GlSurface::Texture) return value;
    return helpers_.call(
        b_, "from_gl_window_space", {"p"}, {value}, value->type, [&](Builder& b, List<Value*> in) {
          Value* y = b.extract(in[0], 1);
          Value* flipped = b.apply(Op::Subtract, {program_.uniform(b, UniformRole::CanvasHeight), y});
          return b.construct(value->type, {b.extract(in[0], 0), b.select(draws_to_texture(b), y, flipped),
                                           b.swizzle(in[0], {2, 3})});
        });
  }

  /// Depth runs from -w to w, and a texture's first row is at the bottom.
  Value* to_clip_space(Value* position) {
    return helpers_.call(
        b_, "to_gl_clip_space", {"p"}, {position}, position->type, [&](Builder& b, List<Value*> in) {
          const auto part = [&](u32 i) { return b.extract(in[0], i); };
          Value* upward = part(1);
          Value* downward = b.apply(Op::Negate, {upward});
          Value* y = b.select(draws_to_texture(b), downward, upward);
          Value* z = b.apply(Op::Subtract, {b.apply(Op::Multiply, {b.float32(2), part(2)}), part(3)});
          return b.construct(position->type, {part(0), y, z, part(3)});
        });
  }

  /// GLSL has one array of them, here in the order of their semantic indices.
  void replace_distances(Global* original, const Builtin& builtin, List<Global*> siblings) {
    const Type* type = original->type->element;
    u32 first = 0;
    for (const Global* other : siblings) {
      if (other->variable->system_value == builtin.value &&
          other->variable->semantic_index < original->variable->semantic_index) {
        first += other->type->element->count;
      }
    }
    if (builtin.value == SystemValue::ClipDistance && original->space == Space::Output)
      program_.clip_distances += type->count;
    Global* elements[4];
    for (u32 i = 0; i < type->count; ++i) {
      elements[i] = program_.add_stage_variable(original->space, module_.types.float32(),
                                                format(module_.arena, "{}[{}]", builtin.name, first + i),
                                                *original->variable);
    }
    rewrite_uses(
        original, [&] { return b_.construct_each(type, [&](u32 i) { return b_.load(elements[i]); }); },
        [&](Value* value) {
          for (u32 i = 0; i < type->count; ++i) b_.store(elements[i], b_.extract(value, i));
        });
  }

  void replace_declared(Global* original) {
    StageVariable variable = *original->variable;
    const Type* type = original->type->element;
    if (!type->is_scalar_or_vector())
      return program_.refuse(original->loc, "stage variables that are vectors of 64-bit numbers");
    if (type->scalar == Scalar::Bool) type = module_.types.with_scalar(type, Scalar::U32);
    const bool is_input = original->space == Space::Input;
    const bool is_varying = is_input == (entry_.stage == Stage::Pixel);
    if (is_varying && variable.sampling == Sampling::Sample && !require_sample_interpolation(original->loc))
      return;
    if (variable.blend_index != kUnset && is_es(program_.version))
      program_.require_extension("GL_EXT_blend_func_extended");

    // ES always divides by w as it interpolates. Scaling by w before and by 1/w after cancels that.
    // The name differs, so that stages that disagree do not link.
    const bool is_scaled =
        is_varying && variable.interpolation == Interpolation::Linear && is_es(program_.version);
    if (is_scaled) variable.interpolation = Interpolation::Perspective;

    const string_view prefix = is_varying ? "v_" : is_input ? "a_" : "";
    const string_view semantic =
        variable.system_value == SystemValue::Target ? "SV_Target" : variable.semantic.text();
    Global* global = program_.add_stage_variable(original->space, type,
                                                 format(module_.arena, "{}{}{}{}", prefix, semantic,
                                                        variable.semantic_index, is_scaled ? "_times_w" : ""),
                                                 variable);
    const auto scaled = [&](Value* value, Value* position) {
      return b_.apply(Op::Multiply, {value, b_.extract(position, 3)});
    };
    rewrite_uses(
        original,
        [&] {
          if (!is_scaled) return b_.load(global);
          Value* position = b_.load(frag_coord());
          return scaled(b_.load(global), position);
        },
        [&](Value* value) {
          if (is_scaled) value = scaled(value, move_after_position_store());
          b_.store(global, b_.convert(value, type->scalar));
        });
  }

  bool require_sample_interpolation(Loc loc) {
    if (program_.version == Version::V330) {
      program_.refuse(loc, "'sample' interpolation", Version::V450);
      return false;
    }
    if (is_es(program_.version)) program_.require_extension("GL_OES_shader_multisample_interpolation");
    return true;
  }

  Global* frag_coord() {
    return program_.add_stage_variable(Space::Input, module_.types.vector(Scalar::F32, 4), "gl_FragCoord");
  }

  /// Gives the position that this return stores.
  Value* move_after_position_store() {
    Inst* exit = b_.position.block->last;
    b_.move_before(exit);
    return value_stored(module_, position_, exit);
  }

  Module& module_;
  Program& program_;
  EntryPoint& entry_;
  Builder b_;
  HelperFunctions helpers_;
  Global* position_ = nullptr;
};

}  // namespace

void legalize_stage_variables(Module& module) {
  if (!Program::of(module).is_kernel()) StageLegalizer(module).run();
}

}  // namespace refract::glsl
