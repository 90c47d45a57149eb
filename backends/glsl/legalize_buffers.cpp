#include "backends/glsl/legalize_buffers.h"

#include "backends/glsl/program.h"
#include "ir/helper_functions.h"

namespace refract::glsl {
namespace {

using namespace ir;

void make_uniform_block(Module& module, Global* block) {
  const Type* contents = block->type->element;
  block->type = module.types.pointer(module.types.structure({}, contents->members));
  for (const Use* use : block->uses()) {
    Inst* user = use->user;
    if (user->op != Op::Load) continue;
    Builder builder(module, user);
    user->replace_with(
        builder.construct_each(contents, [&](u32 i) { return builder.load(builder.access(block, i)); }));
  }
}

Value* size_of_texture(Builder& builder, Value* texture) {
  Value* size =
      builder.native({"textureSize"}, builder.types.vector(Scalar::I32, 2), {texture, builder.int32(0)});
  return builder.convert(size, Scalar::U32);
}

Value* fetch_word(Builder& builder, List<Value*> in) {
  Value* width =
      builder.let(builder.extract(size_of_texture(builder, in[0]), 0), builder.module.name("width"));
  Value* coords = builder.construct(
      builder.types.vector(Scalar::U32, 2),
      {builder.apply(Op::Remainder, {in[1], width}), builder.apply(Op::Divide, {in[1], width})});
  Value* texel = builder.native({"texelFetch"}, in[0]->type->element,
                                {in[0], builder.convert(coords, Scalar::I32), builder.int32(0)});
  return builder.extract(texel, 0);
}

Value* count_words(Builder& builder, List<Value*> in) {
  Value* size = builder.let(size_of_texture(builder, in[0]), builder.module.name("size"));
  return builder.apply(Op::Multiply, {builder.extract(size, 0), builder.extract(size, 1)});
}

class DataTextures {
 public:
  explicit DataTextures(Program& program)
      : program_(program),
        module_(program.module),
        b_(module_),
        helpers_(module_, HelperFunctions::kNamesAreStems) {}

  void replace(Global* buffer) {
    buffer_ = buffer;
    texture_ = nullptr;
    program_.replaced.add(buffer->resource);
    while (buffer->is_used()) {
      Inst* user = buffer->first_use->user;
      b_.move_before(user);
      if (user->op == Op::ArrayLength) {
        user->replace_with(length());
        continue;
      }
      if (user->is_used()) {
        Value* word = helpers_.call(b_, "fetch_word", {"words", "index"},
                                    {texture(), b_.convert(user->operand(1), Scalar::U32)},
                                    module_.types.uint32(), &fetch_word);

        while (user->is_used()) user->first_use->user->replace_with(word);
      }
      user->remove();
    }
  }

 private:
  Global* texture() {
    if (texture_) return texture_;
    const Type* type = module_.types.resource(TypeKind::Texture, {.dimension = Dimension::D2},
                                              module_.types.vector(Scalar::U32, 4));
    texture_ = module_.add_global(Space::Resource, type, {}, buffer_->loc);
    return program_.textures.push({texture_, buffer_->resource}).global;
  }

  /// The texture's size serves for guards, as the host pads its last row with zeros.
  Value* length() {
    if (program_.measured.contains(buffer_->resource)) {
      return b_.apply(Op::Divide,
                      {program_.uniform(b_, UniformRole::ByteLength, buffer_->resource), b_.uint32(4)});
    }
    return helpers_.call(b_, "count_words", {"words"}, {texture()}, module_.types.uint32(), &count_words);
  }

  Program& program_;
  Module& module_;
  Builder b_;
  HelperFunctions helpers_;
  Global* buffer_ = nullptr;
  Global* texture_ = nullptr;
};

}  // namespace

void legalize_buffers(Module& module) {
  Program& program = Program::of(module);
  DataTextures data_textures(program);
  for (Global* global : module.globals.list()) {
    if (!global->resource || !global->is_used()) continue;
    if (global->space == Space::Uniform) make_uniform_block(module, global);
    if (global->space == Space::Storage && !has_compute(program.version)) data_textures.replace(global);
  }
}

}  // namespace refract::glsl
