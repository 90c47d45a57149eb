#include "backends/glsl/legalize_textures.h"

#include "backends/glsl/program.h"
#include "ir/texel_format.h"
#include "ir/texture_queries.h"

namespace refract::glsl {
namespace {

using namespace ir;

/// What a multisampled texture is taken to have if the host does not say. WebGPU has no other count.
constexpr u32 kUsualSamples = 4;

class TextureLegalizer {
 public:
  explicit TextureLegalizer(Module& module)
      : module_(module), program_(Program::of(module)), b_(module), uniforms_(module.arena) {
    for (const TextureUniform& uniform : program_.textures) uniforms_[uniform.global] = &uniform;
  }

  void legalize(Inst* inst) {
    b_.move_before(inst);
    call_ = TextureCall::of(inst);
    shape_ = call_.texture->type->shape;
    switch (inst->op) {
      case Op::Sample:
      case Op::SampleCompare: return inst->replace_with(sample(inst));
      case Op::Gather:
      case Op::GatherCompare: return inst->replace_with(gather(inst));
      case Op::TextureLoad: return inst->replace_with(load(inst));
      case Op::TextureStore: return inst->replace_with(store());
      case Op::TexelPointer: return rewrite_atomics(inst);
      case Op::TextureSize:
        return inst->replace_with(b_.convert(b_.resize(size(call_.level), inst->type->count), Scalar::U32));
      case Op::TextureLayers:
        return inst->replace_with(b_.convert(b_.extract(size(nullptr), 2), Scalar::U32));
      case Op::TextureLevels: return inst->replace_with(levels());
      case Op::TextureSamples: return inst->replace_with(samples());
      default: {
        Value* both = b_.native({"textureQueryLod", kConvergent}, module_.types.vector(Scalar::F32, 2),
                                {call_.texture, call_.coords});
        return inst->replace_with(b_.extract(both, inst->op == Op::TextureLod ? 0 : 1));
      }
    }
  }

 private:
  const Resource* resource() const { return uniforms_.get(call_.texture)->texture; }

  /// Leaves out the arguments that are null.
  Value* call(string_view name, u8 effects, const Type* result, List<Value*> arguments) {
    Vec<Value*> present(module_.arena, arguments);
    present.remove_if([](const Value* argument) { return !argument; });
    return b_.native({name, effects}, result, present.list());
  }

  Value* append(Value* vector, Value* scalar) {
    if (!scalar) return vector;
    return b_.construct(module_.types.vector(vector->type->scalar, vector->type->count + 1),
                        {vector, scalar});
  }

  Value* as_int(Value* value) { return value ? b_.convert(value, Scalar::I32) : nullptr; }
  Value* texel_coords() { return append(as_int(call_.coords), as_int(call_.layer)); }

  Value* sample(const Inst* inst) {
    Value* coords = append(call_.coords, call_.layer);
    Value* compare = call_.compare;
    if (compare && coords->type->count == 4) check_cube_array_comparison(inst->loc);
    if (compare && coords->type->count < 4) {
      coords = append(coords, compare);
      compare = nullptr;
    }
    const string_view name = format(module_.arena, "texture{}{}",
                                    call_.level ? "Lod"
                                    : call_.ddx ? "Grad"
                                                : "",
                                    call_.offset ? "Offset" : "");
    return call(
        name, inst->effects(), inst->type,
        {call_.texture, coords, compare, call_.level, call_.ddx, call_.ddy, call_.offset, call_.bias});
  }

  void check_cube_array_comparison(Loc loc) {
    if (call_.ddx) return program_.refuse(loc, "comparisons with gradients on a cube texture array");
    if (!call_.level && !call_.bias) return;
    if (program_.version != Version::V450)
      return program_.refuse(loc, "comparisons with a level or bias on a cube texture array", Version::V450);
    program_.require_extension("GL_EXT_texture_shadow_lod");
  }

  Value* gather(const Inst* inst) {
    Value* component = call_.component > 0 ? b_.int32(static_cast<i32>(call_.component)) : nullptr;
    return call(call_.offset ? "textureGatherOffset" : "textureGather", kPure, inst->type,
                {call_.texture, append(call_.coords, call_.layer), call_.compare, call_.offset, component});
  }

  Value* load(const Inst* inst) {
    if (shape_.is_writable) return call("imageLoad", kReads, inst->type, {call_.texture, texel_coords()});
    Value* last = call_.sample ? call_.sample : call_.level ? call_.level : b_.int32(0);
    return call("texelFetch", kPure, inst->type, {call_.texture, texel_coords(), as_int(last)});
  }

  Value* store() {
    Value* store = call("imageStore", kWrites, nullptr, {call_.texture, texel_coords(), call_.texel});
    const bool is_read_through_another =
        resource()->texture_use.is_read && !uniforms_.get(call_.texture)->is_read;
    if (is_read_through_another) call("memoryBarrierImage", kReads | kWrites, nullptr, {});
    return store;
  }

  void rewrite_atomics(Inst* pointer) {
    static constexpr string_view kNames[] = {"imageAtomicAdd",      "imageAtomicAnd",     "imageAtomicOr",
                                             "imageAtomicXor",      "imageAtomicMin",     "imageAtomicMax",
                                             "imageAtomicExchange", "imageAtomicCompSwap"};
    const TexelFormat& format = *resource()->texture_use.format;
    if (format.channels() != 1 || format.bits[0] != 32)
      return program_.refuse(pointer->loc, "atomics on texels that are not one 32-bit word");
    if (is_es(program_.version)) program_.require_extension("GL_OES_shader_image_atomic");
    const Scalar scalar = call_.texture->type->element->scalar;
    Value* coords = texel_coords();
    while (pointer->is_used()) {
      Inst* atomic = pointer->first_use->user;
      if (is_float(scalar) && atomic->op != Op::AtomicExchange)
        return program_.refuse(atomic->loc, "atomic comparison of float texels");
      b_.move_before(atomic);
      const auto bits = [&](u32 i) {
        return i < atomic->operand_count() ? b_.bitcast(atomic->operand(i), scalar) : nullptr;
      };
      Value* before =
          call(kNames[static_cast<u32>(atomic->op) - static_cast<u32>(Op::AtomicAdd)], atomic->effects(),
               module_.types.scalar(scalar), {call_.texture, coords, bits(1), bits(2)});
      atomic->replace_with(b_.bitcast(before, atomic->type));
    }
    pointer->remove();
  }

  /// With the layers last.
  Value* size(Value* level) {
    const Type* type = module_.types.vector(Scalar::I32, extent_count(shape_) + (shape_.is_arrayed ? 1 : 0));
    if (has_levels(shape_) && !level) level = b_.int32(0);
    return call(shape_.is_writable ? "imageSize" : "textureSize", kPure, type,
                {call_.texture, as_int(level)});
  }

  Value* query(string_view name) {
    return b_.convert(call(name, kPure, module_.types.int32(), {call_.texture}), Scalar::U32);
  }

  Value* told_by_host(UniformRole role, Value* if_unset) {
    Value* told = program_.uniform(b_, role, resource());
    return b_.select(b_.apply(Op::Equal, {told, b_.uint32(0)}), if_unset, told);
  }

  Value* levels() {
    if (program_.version == Version::V450) return query("textureQueryLevels");
    Value* extent = size(nullptr);
    Value* longest = b_.extract(extent, 0);
    for (u32 i = 1; i < extent_count(shape_); ++i)
      longest = b_.apply(Op::Max, {longest, b_.extract(extent, i)});
    // A float's exponent is the floor of its logarithm, exactly.
    Value* exponent =
        b_.apply(Op::ShiftRight, {b_.bitcast(b_.convert(longest, Scalar::F32), Scalar::U32), b_.uint32(23)});
    return told_by_host(UniformRole::Levels, b_.apply(Op::Subtract, {exponent, b_.uint32(126)}));
  }

  Value* samples() {
    return program_.version == Version::V450 ? query("textureSamples")
                                             : told_by_host(UniformRole::Samples, b_.uint32(kUsualSamples));
  }

  Module& module_;
  Program& program_;
  Builder b_;
  Map<const Value*, const TextureUniform*> uniforms_;
  TextureCall call_;
  ResourceShape shape_;
};

}  // namespace

void legalize_textures(Module& module) {
  TextureLegalizer legalizer(module);
  // Atomics go with their pointers, so the operations are listed before any is replaced.
  Vec<Inst*> operations(module.arena);
  for_each_texture_inst(module, [&](Builder&, Inst* inst) { operations.push(inst); });
  for (Inst* inst : operations) legalizer.legalize(inst);
}

}  // namespace refract::glsl
