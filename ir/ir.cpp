#include "ir/ir.h"

#include <bit>

#include "ir/number.h"
#include "ir/stage.h"
#include "ir/texture_call.h"

namespace refract::ir {
namespace {

constexpr Error<1> kTooLarge{"shader-too-large", "the shader grows past {} values and operands here"};

constexpr size_t kMaxSize = 3'000'000;

void adopt_blocks(Inst* inst, Function* function) {
  for (Block* block : inst->blocks) {
    if (block->function == function) continue;
    block->function = function;
    for (Inst* nested : block->insts()) adopt_blocks(nested, function);
  }
}

void note_edit(const Block* block) {
  if (block && block->function) block->function->is_simplified = false;
}

void append_callees(const Function* function, Vec<Function*>& callees) {
  if (function->is_simplified) return callees.append(function->callees);
  for_each_inst(function->body, [&](Inst* inst) {
    if (inst->op == Op::Call) callees.push(inst->callee());
  });
}

}  // namespace

void Use::set(Value* replacement) {
  note_edit(user->block);
  if (link) {
    *link = next;
    if (next) next->link = link;
  }
  value = replacement;
  next = nullptr;
  link = nullptr;
  if (!value || value->kind == ValueKind::Constant) return;
  link = &value->first_use;
  next = value->first_use;
  if (next) next->link = &next;
  value->first_use = this;
}

u32 Use::index() const { return static_cast<u32>(this - user->operands.data()); }

void Value::replace_uses_with(Value* replacement) {
  if (replacement == this) return;
  while (first_use) first_use->set(replacement);
}

i64 Constant::integer() const { return decode_integer(type->scalar, bits); }
double Constant::real() const { return decode_real(type->scalar, bits); }

bool Constant::is_zero() const {
  for (const Constant* part : parts) {
    if (!part->is_zero()) return false;
  }
  return bits == 0;
}

bool Constant::equals(const Constant& other) const {
  if (this == &other) return true;
  if (type != other.type || bits != other.bits) return false;
  if (parts.empty() || other.parts.empty())
    return parts.empty() == other.parts.empty() || (is_zero() && other.is_zero());
  for (u32 i = 0; i < parts.count(); ++i) {
    if (!parts[i]->equals(*other.parts[i])) return false;
  }
  return true;
}

Inst* Block::terminator() const { return last && is_terminator(last->op) ? last : nullptr; }

void Block::insert(Inst* inst, Inst* before) {
  assert(!inst->block && (!before || before->block == this));
  inst->block = this;
  inst->next = before;
  inst->previous = before ? before->previous : last;
  (inst->previous ? inst->previous->next : first) = inst;
  (before ? before->previous : last) = inst;
  if (!inst->blocks.empty()) adopt_blocks(inst, function);
  note_edit(this);
}

Function* Inst::callee() const { return operand(0)->as<Function>(); }

u8 Inst::effects() const {
  if (op == Op::Native) return native->effects;
  if (op == Op::Sample || op == Op::SampleCompare) {
    const TextureCall call = TextureCall::of(this);
    return call.level || call.ddx ? kPure : kConvergent;
  }
  if (op == Op::TextureLoad && operand(0)->type->is(TypeKind::Texture) &&
      !operand(0)->type->shape.is_writable) {
    return kPure;
  }
  return info(op).effects;
}

// `next` stays, so that a walk that has reached this instruction can go on.
void Inst::unlink() {
  note_edit(block);
  (previous ? previous->next : block->first) = next;
  (next ? next->previous : block->last) = previous;
  block = nullptr;
}

void Inst::remove() {
  for (Block* nested : blocks) {
    while (nested->last) nested->last->remove();
  }
  for (Use& use : operands) use.set(nullptr);
  if (block) unlink();
}

void Inst::replace_with(Value* replacement) {
  if (replacement == this) return;
  if (replacement->kind == ValueKind::Inst && !replacement->name) replacement->name = name;
  replace_uses_with(replacement);
  remove();
}

Module::Module(Context& shared, const Options& settings)
    : context(shared),
      arena(shared.arena),
      options(settings),
      types(arena),
      globals(arena),
      functions(arena),
      entries(arena) {}

void Module::grow(size_t amount) {
  size_ += amount;
  if (size_ <= kMaxSize) return;
  context.diagnostics.report(context.latest_loc, kTooLarge, kMaxSize)
      .note({}, "casting, filling or copying a large array or struct takes an operation for each element");
  context.abandon();
}

template <typename T>
T* Module::make_value(const Type* type) {
  grow(1);
  void* memory = std::is_same_v<T, Inst> ? room_for_inst() : arena.allocate(sizeof(T));
  return new (memory)
      T{Value{.kind = T::kKind, .id = value_count_++, .type = type ? type : types.void_type()}};
}

void* Module::room_for_inst() {
  constexpr u32 kLongestRun = 4096;
  if (spare_insts_ == 0) {
    spare_insts_ = min(16 + value_count_ / 16, kLongestRun);
    next_inst_ = static_cast<Inst*>(arena.allocate(spare_insts_ * sizeof(Inst)));
  }
  --spare_insts_;
  return next_inst_++;
}

Constant* Module::from_bits(const Type* type, u64 bits) {
  assert(type->is_numeric());
  if (type->is(TypeKind::Scalar)) return scalar_constant(type, bits & all_ones(type->scalar));
  Constant* constant = make_value<Constant>(type);
  if (Constant* part = from_bits(type->element, bits); !part->is_zero()) {
    const std::span<Constant*> parts = arena.array<Constant*>(type->count);
    for (Constant*& slot : parts) slot = part;
    constant->parts = parts;
  }
  return constant;
}

Constant* Module::scalar_constant(const Type* type, u64 bits) {
  Constant*& recent =
      recent_scalars_[hash_combine(hash_of(bits), static_cast<u32>(type->scalar)) % kRecentScalars];
  if (!recent || recent->type != type || recent->bits != bits) {
    recent = make_value<Constant>(type);
    recent->bits = bits;
    may_be_non_finite |= is_float(type->scalar) && recent->real() * 0 != 0;
  }
  return recent;
}

Constant* Module::integer(const Type* type, i64 value) {
  return from_bits(type, convert_bits(Scalar::I64, type->scalar, static_cast<u64>(value)));
}

Constant* Module::real(const Type* type, double value) {
  return from_bits(type, convert_bits(Scalar::F64, type->scalar, std::bit_cast<u64>(value)));
}

Constant* Module::zero(const Type* type) { return make_value<Constant>(type); }

Constant* Module::composite(const Type* type, List<Constant*> parts) {
  assert(!type->is(TypeKind::Scalar) && parts.count() == type->count);
  Constant* constant = make_value<Constant>(type);
  for (const Constant* part : parts) {
    if (part->bits == 0 && part->parts.empty()) continue;
    constant->parts = arena.copy(parts);
    break;
  }
  return constant;
}

Constant* Module::part(Constant* composite, u32 index) {
  if (composite->type->is(TypeKind::Scalar)) return composite;
  return composite->parts.empty() ? zero(composite->type->part(index)) : composite->parts[index];
}

Constant* Module::named(const Constant* value, Name name, Loc loc) {
  Constant* constant = make_value<Constant>(value->type);
  constant->bits = value->bits;
  constant->parts = value->parts;
  constant->name = name;
  constant->loc = loc;
  return constant;
}

Global* Module::add_global(Space space, const Type* type, Name name, Loc loc) {
  const bool is_value = space == Space::Resource || space == Space::Override;
  Global* global = make_value<Global>(is_value ? type : types.pointer(type));
  global->space = space;
  global->name = name;
  global->loc = loc;
  return globals.push(global);
}

Function* Module::add_function(Name name, const Type* result, List<const Type*> parameters, Loc loc) {
  Function* function = make_value<Function>(result);
  function->name = name;
  function->loc = loc;
  function->body = arena.make<Block>();
  function->body->function = function;
  function->parameters = arena.array<Parameter*>(parameters.size());
  for (u32 i = 0; i < parameters.count(); ++i)
    function->parameters[i] = make_parameter(function, parameters[i], {});
  return functions.push(function);
}

Parameter* Module::make_parameter(Function* function, const Type* type, Name name) {
  Parameter* parameter = make_value<Parameter>(type);
  parameter->function = function;
  parameter->name = name;
  parameter->loc = function->loc;
  return parameter;
}

Inst* Module::make_inst(Op op, const Type* type, List<Value*> operands, u32 block_count) {
  made_[static_cast<u32>(op)] = true;
  Inst* inst = make_value<Inst>(type);
  inst->op = op;
  set_operands(inst, operands);
  inst->blocks = arena.array<Block*>(block_count);
  for (Block*& block : inst->blocks) {
    block = arena.make<Block>();
    block->owner = inst;
  }
  return inst;
}

void Module::set_operands(Inst* inst, List<Value*> operands) {
  for (Use& use : inst->operands) use.set(nullptr);
  grow(operands.size());
  inst->operands = arena.array<Use>(operands.size());
  for (u32 i = 0; i < operands.count(); ++i) {
    assert(operands[i]);
    inst->operands[i].user = inst;
    inst->operands[i].set(operands[i]);
  }
}

void move_insts(Inst* first, Block* target, Inst* before) {
  for (Inst* inst : Chain(first)) {
    inst->unlink();
    target->insert(inst, before);
  }
}

void for_each_inst(Block* block, Callback<void(Inst*)> visit) {
  for (Inst* inst : block->insts()) {
    if (inst->block) visit(inst);
    if (!inst->block) continue;
    for (Block* nested : inst->blocks) for_each_inst(nested, visit);
  }
}

void for_each_inst(Module& module, Callback<void(Inst*)> visit) {
  for (Function* function : module.functions.list()) for_each_inst(function->body, visit);
}

List<Function*> callees_first(Module& module, List<Function*> roots) {
  struct Visit {
    Function* function;
    bool is_leaving;
  };
  Vec<Function*> order(module.arena);
  Set<const Function*> entered(module.arena);
  Vec<Visit> stack(module.arena);
  Vec<Function*> callees(module.arena, roots);
  for (;;) {
    while (!callees.empty()) stack.push({callees.pop(), false});
    if (stack.empty()) return order.list();
    const Visit visit = stack.pop();
    if (visit.is_leaving) {
      order.push(visit.function);
    } else if (entered.add(visit.function)) {
      stack.push({visit.function, true});
      append_callees(visit.function, callees);
    }
  }
}

List<Function*> callees_first(Module& module) {
  Vec<Function*> roots(module.arena);
  for (const EntryPoint* entry : module.entries) roots.push(entry->function);
  return callees_first(module, roots.list());
}

List<Inst*> users_of(Module& module, const Value* value) {
  Vec<Inst*> users(module.arena);
  for (const Use* use : value->uses()) users.push(use->user);
  return users.list();
}

Value* root_of(Value* pointer) {
  while (const Inst* access = pointer->as(Op::Access)) pointer = access->operand(0);
  return pointer;
}

Constant* constant_of(Value* value) {
  while (const Inst* let = value->as(Op::Let)) value = let->operand(0);
  return value->as<Constant>();
}

}  // namespace refract::ir
