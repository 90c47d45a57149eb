#include "ir/retype.h"

namespace refract::ir {
namespace {

class ConstantMap {
 public:
  ConstantMap(Module& module, TypeMap& types, ConstantRule rule)
      : module_(module), types_(types), rule_(rule), mapped_(module.arena) {}

  Constant* operator()(Constant* constant) {
    const Type* type = types_(constant->type);
    if (type == constant->type) return constant;
    if (Constant* known = mapped_.get(constant)) return known;
    Constant* result = constant->is_zero() ? module_.zero(type) : rule_(constant, type);
    if (!result) {
      Vec<Constant*> parts(module_.arena);
      for (Constant* part : constant->parts) {
        if (!types_(part->type)->is(TypeKind::Void)) parts.push((*this)(part));
      }
      result = module_.composite(type, parts.list());
    }
    if (constant->name) result = module_.named(result, constant->name, constant->loc);
    return mapped_[constant] = result;
  }

 private:
  Module& module_;
  TypeMap& types_;
  ConstantRule rule_;
  Map<const Constant*, Constant*> mapped_;
};

}  // namespace

const Type* TypeMap::operator()(const Type* type) {
  if (const Type* known = mapped_.get(type)) return known;
  const Type* result = rule_(type);
  if (!result) result = rebuild(type);
  return mapped_[type] = result;
}

const Type* TypeMap::rebuild(const Type* type) {
  Types& types = module_.types;
  if (type->is(TypeKind::Struct)) {
    bool has_changed = false;
    for (const Member& member : type->members) has_changed |= (*this)(member.type) != member.type;
    if (!has_changed) return type;
    Vec<Member> members(module_.arena, type->members);
    for (Member& member : members) member.type = (*this)(member.type);
    members.remove_if([](const Member& member) { return member.type->is(TypeKind::Void); });
    return types.structure(type->name, members.list());
  }
  const Type* element = type->element ? (*this)(type->element) : nullptr;
  if (element == type->element) return type;
  if (type->is_resource()) return types.resource(type->kind, type->shape, element);
  if (type->is(TypeKind::Pointer)) return types.pointer(element);
  if (type->is(TypeKind::Atomic)) return types.atomic(element->scalar);
  // A vector or matrix whose parts change shape becomes an array of them.
  const bool keeps_shape =
      type->is_numeric() && element->kind == type->element->kind && element->count == type->element->count;
  return keeps_shape ? types.with_scalar(type, element->scalar) : types.array(element, type->count);
}

void retype(Module& module, TypeMap& types, ConstantRule rule) {
  ConstantMap constants(module, types, rule);
  for (Global* global : module.globals) {
    global->type = types(global->type);
    if (global->initializer) global->initializer = constants(global->initializer);
  }
  for (Function* function : module.functions) {
    function->is_simplified = false;
    function->type = types(function->type);
    for (Parameter* parameter : function->parameters) parameter->type = types(parameter->type);
  }
  // Each cast goes only after every constant is mapped, so that none is mapped twice.
  Vec<Inst*> casts(module.arena);
  for_each_inst(module, [&](Inst* inst) {
    inst->type = types(inst->type);
    for (Use& use : inst->operands) {
      if (Constant* constant = use.value->as<Constant>()) use.set(constants(constant));
    }
    if ((inst->op == Op::Convert || inst->op == Op::Bitcast) && inst->operand(0)->type == inst->type)
      casts.push(inst);
  });
  for (Inst* cast : casts) cast->replace_with(cast->operand(0));
}

}  // namespace refract::ir
