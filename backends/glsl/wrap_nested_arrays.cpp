#include "backends/glsl/wrap_nested_arrays.h"

#include "backends/glsl/program.h"
#include "backends/glsl/spellings.h"
#include "ir/retype.h"

namespace refract::glsl {
namespace {

using namespace ir;

bool is_nested(const Type* type) { return type->is(TypeKind::Array) && prints_as_array(type->element); }

/// Named for its shape alone, so that all the stages of a program agree.
Name wrapper_name(Module& module, const Type* array) {
  Text text(module.arena);
  text << "Array" << array->count << '_';
  const Type* element = array->element;
  if (element->is(TypeKind::Struct)) {
    text << element->name;
  } else {
    append_type_name(text, element);
  }
  return module.name(text.view());
}

/// `type` is that of `value` with wrappers added.
Constant* wrap_constant(Module& module, Constant* value, const Type* type) {
  if (value->type == type) return value;
  if (value->is_zero()) return module.zero(type);
  if (type->is(TypeKind::Struct) && !value->type->is(TypeKind::Struct)) {
    return module.composite(type, {wrap_constant(module, value, type->part(0))});
  }
  const std::span<Constant*> parts = module.room_for_parts<Constant*>(type);
  for (u32 i = 0; i < type->count; ++i)
    parts[i] = wrap_constant(module, module.part(value, i), type->part(i));
  return module.composite(type, parts);
}

void unwrap_result(Module& module, Inst* inst) {
  Builder builder(module);
  builder.move_after(inst);
  const bool is_pointer = inst->op == Op::Access;
  const Type* array = inst->operand(0)->type;
  Constant* placeholder = builder.int32(0);
  Inst* items = is_pointer ? builder.add(Op::Access, inst->type, {placeholder, placeholder})
                           : builder.add(Op::Extract, inst->type, {placeholder});
  inst->replace_uses_with(items);
  items->set_operand(0, inst);
  items->name = inst->name;
  inst->name = {};
  inst->type = is_pointer ? module.types.pointer(array->element->element) : array->element;
}

}  // namespace

void wrap_nested_arrays(Module& module) {
  if (has_compute(Program::of(module).version)) return;
  bool has_work = false;
  for (const Type* type : module.types.all()) has_work |= is_nested(type);
  if (!has_work) return;

  Vec<Inst*> affected(module.arena);
  for_each_inst(module, [&](Inst* inst) {
    const Type* array = nullptr;
    if (inst->op == Op::Construct) array = inst->type;
    if (inst->op == Op::Extract || inst->op == Op::Index) array = inst->operand(0)->type;
    if (inst->op == Op::Access) array = inst->operand(0)->type->element;
    if (array && is_nested(array)) affected.push(inst);
  });

  Map<const Type*, const Type*> wrappers(module.arena);
  TypeMap* map = nullptr;
  const auto wrap_type = [&](const Type* type) -> const Type* {
    if (!is_nested(type)) return nullptr;
    const Type* inner = (*map)(type->element);
    const Type*& wrapper = wrappers[inner];
    if (!wrapper)
      wrapper = module.types.structure(wrapper_name(module, inner), {Member{module.name("items"), inner}});
    return module.types.array(wrapper, type->count);
  };
  TypeMap types(module, wrap_type);
  map = &types;
  retype(module, types,
         [&](Constant* value, const Type* type) { return wrap_constant(module, value, type); });

  for (Inst* inst : affected) {
    if (inst->op != Op::Construct) {
      unwrap_result(module, inst);
      continue;
    }
    Builder builder(module, inst);
    for (Use& use : inst->operands) use.set(builder.construct(inst->type->element, {use.value}));
  }
}

}  // namespace refract::glsl
