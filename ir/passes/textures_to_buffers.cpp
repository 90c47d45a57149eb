#include "ir/passes/textures_to_buffers.h"

#include "ir/options.h"
#include "ir/resource.h"
#include "ir/texel_format.h"
#include "ir/texture_queries.h"

namespace refract::ir {

namespace {

enum Extent : u32 { kWidth, kHeight, kDepth, kRowPitch };

class BufferedTexture {
 public:
  BufferedTexture(Module& module, Global* texture)
      : module_(module), types_(module.types), global_(texture), texture_(texture->type) {}

  void convert() {
    add_size();
    Vec<Inst*> users(module_.arena);
    for (const Use* use : global_->uses()) users.push(use->user);

    const ResourceShape shape{
        .buffer = BufferKind::Typed, .normalization = texture_->shape.normalization, .is_writable = true};
    global_->type = types_.resource(TypeKind::Buffer, shape, texture_->element);
    // A copy, so that the declaration is still a texture's.
    global_->resource = module_.arena.make<Resource>(*global_->resource);
    global_->resource->type = global_->type;
    global_->resource->image_format = global_->resource->texture_use.format->qualifier;
    for (Inst* user : users) rewrite(user);
  }

 private:
  Name suffixed(string_view suffix) const {
    return module_.name(format(module_.arena, "{}{}", global_->name, suffix));
  }

  void add_size() {
    const Member extent{.name = module_.name("extent"), .type = types_.vector(Scalar::U32, 4)};
    const Type* type = types_.resource(TypeKind::Buffer, {}, types_.structure(suffixed("Size"), {extent}));
    size_ = add_companion(module_, *global_->resource, ResourceRole::TextureSize, type, suffixed("_size"));
  }

  Value* extent(Builder& b) const { return load_member(b, size_, 0); }

  /// From a texel's three coordinates to its element; past the end of any buffer if it is outside.
  Function* indexer() {
    if (indexer_) return indexer_;
    indexer_ = module_.add_function(suffixed("_index"), types_.uint32(), {types_.vector(Scalar::U32, 3)},
                                    global_->loc);
    Value* texel = indexer_->parameters[0];
    texel->name = module_.name("texel");
    Builder b(module_);
    b.loc = global_->loc;
    b.move_to_end(indexer_->body);
    Value* size = b.let(extent(b), module_.name("size"));
    const auto step = [&](Value* outer, Extent stride, Extent axis) {
      return b.apply(Op::Add,
                     {b.apply(Op::Multiply, {outer, b.extract(size, stride)}), b.extract(texel, axis)});
    };
    Value* index = step(step(b.extract(texel, kDepth), kHeight, kHeight), kRowPitch, kWidth);
    if (module_.options.checks_bounds) {
      index = b.select(b.all(b.apply(Op::Less, {texel, b.resize(size, 3)})), index, b.uint32(UINT32_MAX));
    }
    b.add_return(index);
    return indexer_;
  }

  Value* address(Builder& b, const TextureCall& call) {
    Value* texel = b.convert(call.coords, Scalar::U32);
    texel = call.layer ? b.construct(types_.vector(Scalar::U32, 3),
                                     {b.resize(texel, 2), b.convert(call.layer, Scalar::U32)})
                       : b.resize(texel, 3);
    Value* index = b.call(indexer(), {texel});
    return b.access(b.add(Op::BufferData, types_.pointer(types_.array(texture_->element, 0)), {global_}),
                    index);
  }

  void rewrite(Inst* inst) {
    Builder b(module_, inst);
    const TextureCall call = TextureCall::of(inst);
    switch (inst->op) {
      case Op::TextureSize: return inst->replace_with(b.resize(extent(b), inst->type->count));
      case Op::TextureLayers: return inst->replace_with(b.extract(extent(b), kDepth));
      case Op::TexelPointer: return inst->replace_with(address(b, call));
      case Op::TextureLoad:
        return inst->replace_with(element_to_texel(b, texture_, b.load(address(b, call))));
      default: {
        assert(inst->op == Op::TextureStore);
        Value* element = texel_to_element(b, call.texel, texture_->element);
        b.store(address(b, call), element);
        inst->remove();
      }
    }
  }

  Module& module_;
  Types& types_;
  Global* global_;
  const Type* texture_;
  Global* size_ = nullptr;
  Function* indexer_ = nullptr;
};

}  // namespace

void textures_to_buffers(Module& module, Callback<bool(const Resource&)> can_be_texture) {
  for (Global* global : module.globals.list()) {
    if (!global->type->is(TypeKind::Texture) || !global->type->shape.is_writable) continue;
    if (!can_be_texture(*global->resource)) BufferedTexture(module, global).convert();
  }
}

}  // namespace refract::ir
