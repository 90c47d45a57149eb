#include "ir/builder.h"

#include "ir/fold.h"
#include "ir/result_shape.h"

namespace refract::ir {
namespace {

const Type* result_of(Types& types, Op op, const Type* operand) {
  if (op == Op::Transpose) return types.matrix(operand->scalar, operand->element->count, operand->count);
  const ResultShape shape = result_shape(op, operand->scalar);
  if (shape.is_scalar) return types.scalar(shape.scalar);
  return shape.scalar == operand->scalar ? operand : types.with_scalar(operand, shape.scalar);
}

bool keeps_scalar_operand(Op op, u32 position) {
  return (op == Op::Refract && position == 2) || op == Op::WaveReadAt || op == Op::QuadReadAt;
}

Inst* place(Builder& builder, Inst* inst) {
  builder.module.context.latest_loc = inst->loc = builder.loc;
  inst->is_precise = builder.is_precise;
  inst->names_colors = builder.names_colors;
  if (builder.position.block) builder.position.block->insert(inst, builder.position.before);
  return inst;
}

}  // namespace

void Builder::move_before(Inst* inst) {
  position = {inst->block, inst};
  loc = inst->loc;
  is_precise = inst->is_precise;
  names_colors = inst->names_colors;
}

void Builder::move_after(Inst* inst) {
  move_before(inst);
  position.before = inst->next;
}

Inst* Builder::add(Op op, const Type* type, List<Value*> operands, u32 immediate) {
  Inst* inst = module.make_inst(op, type, operands);
  inst->immediate = immediate;
  return place(*this, inst);
}

Value* Builder::emit(Op op, const Type* type, List<Value*> operands, u32 immediate) {
  Value* folded = fold(*this, op, type, operands, immediate);
  return folded ? folded : add(op, type, operands, immediate);
}

Value* Builder::apply(Op op, List<Value*> operands) {
  if (op == Op::Select) return select(operands[0], operands[1], operands[2]);
  u32 width = 1;
  for (const Value* operand : operands) {
    if (operand->type->is(TypeKind::Vector)) width = operand->type->count;
  }
  Value* widened[4];
  assert(operands.size() <= std::size(widened));
  for (u32 i = 0; i < operands.count(); ++i) {
    const bool repeats = operands[i]->type->is(TypeKind::Scalar) && !keeps_scalar_operand(op, i);
    widened[i] = repeats ? splat(operands[i], width) : operands[i];
  }
  return emit(op, result_of(types, op, widened[0]->type), List<Value*>(widened, operands.size()));
}

Inst* Builder::native(const Native& function, const Type* type, List<Value*> operands) {
  Inst* inst = add(Op::Native, type, operands);
  inst->native = module.arena.make<Native>(function);
  return inst;
}

Inst* Builder::let(Value* value, Name name) {
  Inst* inst = add(Op::Let, value->type, {value});
  inst->name = name;
  return inst;
}

Value* Builder::construct(const Type* type, List<Value*> parts) { return emit(Op::Construct, type, parts); }

Value* Builder::splat(Value* scalar, u32 width) {
  return construct(types.vector(scalar->type->scalar, width), {scalar});
}

Value* Builder::extract(Value* composite, u32 index) {
  assert(index < composite->type->count || composite->type->count == 0);
  if (composite->type->is(TypeKind::Scalar)) return composite;
  return emit(Op::Extract, composite->type->part(index), {composite}, index);
}

Value* Builder::index(Value* composite, Value* position) {
  if (composite->type->is(TypeKind::Scalar)) return composite;
  return emit(Op::Index, composite->type->element, {composite, position});
}

Value* Builder::swizzle(Value* vector, List<u32> lanes) {
  if (vector->type->is(TypeKind::Scalar)) return splat(vector, lanes.count());
  if (lanes.count() == 1) return extract(vector, lanes[0]);
  return emit(Op::Swizzle, types.vector(vector->type->scalar, lanes.count()), {vector}, pack_lanes(lanes));
}

Value* Builder::resize(Value* vector, u32 width) {
  static constexpr u32 kInOrder[] = {0, 1, 2, 3};
  const Type* type = vector->type;
  if (width <= type->count) return swizzle(vector, List<u32>(kInOrder, width));
  Constant* zero = module.zero(types.scalar(type->scalar));
  Value* const parts[] = {vector, zero, zero, zero};
  return construct(types.vector(type->scalar, width), List<Value*>(parts, 1 + width - type->count));
}

Value* Builder::convert(Value* value, Scalar scalar) {
  const Type* type = types.with_scalar(value->type, scalar);
  if (type == value->type) return value;
  if (!type->is(TypeKind::Matrix)) return emit(Op::Convert, type, {value});
  return construct_each(type, [&](u32 row) { return convert(extract(value, row), scalar); });
}

Value* Builder::construct_each(const Type* type, Callback<Value*(u32)> part) {
  if (type->is(TypeKind::Scalar)) return part(0);
  module.context.latest_loc = loc;
  const std::span<Value*> parts = module.room_for_parts<Value*>(type);
  for (u32 i = 0; i < type->count; ++i) parts[i] = part(i);
  return construct(type, parts);
}

Value* Builder::bitcast(Value* value, const Type* type) {
  if (type == value->type) return value;
  if (!type->is(TypeKind::Matrix)) return emit(Op::Bitcast, type, {value});
  return construct_each(type, [&](u32 row) { return bitcast(extract(value, row), type->element); });
}

Value* Builder::select(Value* condition, Value* if_true, Value* if_false) {
  if (if_true->type->is_scalar_or_vector()) {
    const u32 width = max(condition->type->count, max(if_true->type->count, if_false->type->count));
    if (if_true->type->count == 1) if_true = splat(if_true, width);
    if (if_false->type->count == 1) if_false = splat(if_false, width);
  }
  return emit(Op::Select, if_true->type, {condition, if_true, if_false});
}

Value* Builder::any(Value* bools) { return bools->type->count == 1 ? bools : apply(Op::Any, {bools}); }
Value* Builder::all(Value* bools) { return bools->type->count == 1 ? bools : apply(Op::All, {bools}); }

Inst* Builder::var(const Type* type, Name name, Value* initial) {
  Inst* inst = add(Op::Var, types.pointer(type), List<Value*>(&initial, initial ? 1 : 0));
  inst->name = name;
  return inst;
}

Value* Builder::access(Value* pointer, Value* index) {
  const Type* pointee = pointer->type->element;
  if (pointee->is(TypeKind::Scalar)) return pointer;
  const Type* part = pointee->is(TypeKind::Struct)
                         ? pointee->part(static_cast<u32>(index->as<Constant>()->bits))
                         : pointee->element;
  return add(Op::Access, types.pointer(part), {pointer, index});
}

Value* Builder::load(Value* pointer) { return add(Op::Load, pointer->type->element, {pointer}); }
Inst* Builder::store(Value* pointer, Value* value) { return add(Op::Store, nullptr, {pointer, value}); }

Inst* Builder::call(Function* function, List<Value*> arguments) {
  Vec<Value*> operands(module.arena);
  operands.push(function);
  operands.append(arguments);
  return add(Op::Call, function->type, operands.list());
}

Inst* Builder::add_if(Value* condition, const Type* result) {
  return place(*this, module.make_inst(Op::If, result, {condition}, 2));
}

Inst* Builder::add_switch(Value* selector, u32 case_count, const Type* result) {
  return place(*this, module.make_inst(Op::Switch, result, {selector}, case_count));
}

Inst* Builder::add_loop() { return place(*this, module.make_inst(Op::Loop, nullptr, {}, 3)); }

void Builder::fill(Block* block, Callback<Value*()> body) {
  const Position outer = position;
  move_to_end(block);
  Value* result = body();
  if (!block->terminator()) {
    move_to_end(block);
    const bool has_value = result && !result->type->is(TypeKind::Void);
    add(Op::Yield, nullptr, List<Value*>(&result, has_value ? 1 : 0));
  }
  position = outer;
}

void Builder::if_then(Value* condition, Callback<void()> body) {
  const auto then = [&]() -> Value* {
    body();
    return nullptr;
  };
  if_else(condition, nullptr, then, []() -> Value* { return nullptr; });
}

Value* Builder::if_else(Value* condition, const Type* result, Callback<Value*()> if_true,
                        Callback<Value*()> if_false) {
  // A constant condition is left to `simplify`, since the chosen side may end its block.
  Inst* branch = add_if(condition, result);
  fill(branch->blocks[0], if_true);
  fill(branch->blocks[1], if_false);
  return branch;
}

void Builder::repeat(Value* count, Callback<void(Value* i)> body) {
  Inst* counter = var(types.uint32(), module.name("i"), uint32(0));
  const Inst* loop = add_loop();
  fill(loop->blocks[0], [&] { return apply(Op::Less, {load(counter), count}); });
  fill(loop->blocks[1], [&]() -> Value* {
    body(load(counter));
    return nullptr;
  });
  fill(loop->blocks[2],
       [&]() -> Value* { return store(counter, apply(Op::Add, {load(counter), uint32(1)})); });
}

Inst* Builder::add_return(Value* value) {
  return add(Op::Return, nullptr, List<Value*>(&value, value && !value->type->is(TypeKind::Void) ? 1 : 0));
}

}  // namespace refract::ir
