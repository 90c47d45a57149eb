#include "backends/msl/make_texture_buffers.h"

#include "backends/msl/choose_resource_forms.h"
#include "ir/passes/memory_usage.h"
#include "ir/passes/unpack_typed_buffers.h"
#include "ir/resource.h"
#include "ir/texture_queries.h"

namespace refract::msl {

using namespace ir;

namespace {

void rewrite(Module& module, Global* texture, Inst* access) {
  Builder builder(module, access);
  const List<Value*> path = path_to(module.arena, access->operand(0));
  const TextureCall call{.texture = texture, .coords = path[0]};
  if (access->op == Op::Store) {
    store_texel(builder, call, access->operand(1));
    return access->remove();
  }
  Value* element = load_texel(builder, call);
  access->replace_with(path.size() > 1 ? builder.index(element, path[1]) : element);
}

void convert(Module& module, Global* buffer) {
  const Type* type = buffer->type;
  TextureUse use{.format = typed_buffer_format(module, *buffer->resource)};
  if (!use.format || !type->element->is_scalar_or_vector()) return;

  Vec<Inst*> users(module.arena);
  Vec<Inst*> accesses(module.arena);
  for (const Use* operand : buffer->uses()) {
    if (users.push(operand->user)->op == Op::BufferData) collect_accesses(operand->user, accesses);
  }
  for (const Inst* access : accesses) {
    const bool stores_element =
        access->op == Op::Store && access->operand(1)->type == type->element && type->shape.is_writable;
    if (access->op != Op::Load && !stores_element) return;
    (stores_element ? use.is_written : use.is_read) = true;
  }
  if (!can_be_texture(module, *buffer->resource, use)) return;

  buffer->type =
      module.types.resource(TypeKind::Texture, {.is_writable = type->shape.is_writable}, type->element);
  buffer->resource->texture_use = use;
  for (Inst* access : accesses) rewrite(module, buffer, access);
  for (Inst* user : users) {
    if (user->op == Op::BufferLength) {
      Builder builder(module, user);
      user->replace_with(texture_size(builder, buffer));
    } else {
      remove_unused_parts(user);
      user->remove();
    }
  }
}

}  // namespace

void make_texture_buffers(Module& module) {
  for (Global* global : module.globals) {
    if (global->type->is(TypeKind::Buffer) && global->type->shape.buffer == BufferKind::Typed)
      convert(module, global);
  }
}

}  // namespace refract::msl
