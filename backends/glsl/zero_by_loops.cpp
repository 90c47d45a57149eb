#include "backends/glsl/zero_by_loops.h"

#include "backends/glsl/program.h"

namespace refract::glsl {
namespace {

using namespace ir;

constexpr u64 kMostListed = 64;

/// Stops counting soon after the limit. A vector prints as one item.
u64 count_items(const Type* type) {
  if (type->is(TypeKind::Array)) return min(type->count * count_items(type->element), kMostListed + 1);
  u64 count = type->is(TypeKind::Struct) ? 0 : 1;
  for (u32 i = 0; i < type->members.count() && count <= kMostListed; ++i) count += count_items(type->part(i));
  return count;
}

void clear(Builder& builder, Value* pointer) {
  const Type* type = pointer->type->element;
  if (!is_long(type)) {
    builder.store(pointer, builder.module.zero(type));
  } else if (type->is(TypeKind::Array)) {
    builder.repeat(builder.uint32(type->count),
                   [&](Value* i) { clear(builder, builder.access(pointer, i)); });
  } else {
    for (u32 i = 0; i < type->count; ++i) clear(builder, builder.access(pointer, i));
  }
}

Function* make_zeros(Module& module, const Type* type) {
  Function* function = module.add_function(module.name("zeros"), type, {});
  Builder builder(module);
  builder.move_to_end(function->body);
  Inst* result = builder.var(type, module.name("result"));
  clear(builder, result);
  builder.add_return(builder.load(result));
  return function;
}

}  // namespace

bool is_long(const Type* type) { return count_items(type) > kMostListed; }

void zero_by_loops(Module& module) {
  bool has_work = false;
  for (const Type* type : module.types.all()) has_work |= type->is(TypeKind::Array) && is_long(type);
  if (!has_work) return;

  Map<const Type*, Function*> makers(module.arena);
  for_each_inst(module, [&](Inst* inst) {
    for (Use& use : inst->operands) {
      const Constant* value = use.value->as<Constant>();
      if (!value || !is_long(value->type) || !value->is_zero()) continue;
      Function*& maker = makers[value->type];
      if (!maker) maker = make_zeros(module, value->type);
      use.set(Builder(module, inst).call(maker, {}));
    }
  });
  Builder builder(module, Program::of(module).entry.function->body->first);
  for (Global* global : module.globals) {
    if (global->space != Space::Private || !is_long(global->type->element)) continue;
    if (global->initializer && !global->initializer->is_zero()) continue;
    global->initializer = nullptr;
    clear(builder, global);
  }
}

}  // namespace refract::glsl
