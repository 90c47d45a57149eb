#include "ir/verify.h"

#include "ir/jumps.h"
#include "ir/stage.h"
#include "ir/verify_types.h"

namespace refract::ir {
namespace {

constexpr Error<3> kInvalidIr{"invalid-ir", "invalid IR {}, in {}: {}"};

bool has_empty_struct(const Type* type) {
  if (type->is(TypeKind::Struct) && type->members.empty()) return true;
  for (const Member& member : type->members) {
    if (has_empty_struct(member.type)) return true;
  }
  return type->element && !type->is_resource() && has_empty_struct(type->element);
}

bool is_at_join(const Inst* phi) {
  if (phi->previous) return phi->previous->op == Op::Phi || !phi->previous->blocks.empty();
  const Inst* owner = phi->block->owner;
  return owner && owner->op == Op::Loop && phi->block != owner->blocks[1];
}

class Verifier {
 public:
  Verifier(Module& module, string_view when, u32 properties)
      : module_(module),
        when_(when),
        properties_(properties),
        is_visible_(module.arena.array<bool>(module.value_count())) {}

  bool run() {
    for (const Global* global : module_.globals) define(global);
    for (const Function* function : module_.functions) define(function);
    for (const Global* global : module_.globals) {
      const Type* held = global->type->is(TypeKind::Pointer) ? global->type->element : global->type;
      require(!global->initializer || global->initializer->type == held, global,
              "its initializer has another type");
    }
    for (const EntryPoint* entry : module_.entries) {
      const Function* function = entry->function;
      const bool is_bare = function->parameters.empty() && function->type->is(TypeKind::Void);
      require(is_visible_[function->id] && (is_bare || (properties_ & kEntriesHaveSignatures)), function,
              "an entry point must be in the module, without parameters or a result");
    }
    for (Function* function : module_.functions) check_function(function);
    if (is_valid_) check_calls();
    return is_valid_;
  }

 private:
  bool require(bool condition, const Value* value, string_view problem) {
    if (condition || !is_valid_) return condition;
    is_valid_ = false;
    Text place(module_.arena);
    if (const Inst* inst = value->as<Inst>()) {
      place << '\'' << info(inst->op).text << '(';
      for (const Use& use : inst->operands) {
        if (use.index() > 0) place << ", ";
        if (use.value) place << *use.value->type;
      }
      place << "): " << *inst->type << "' of ";
    }
    place << '\'' << (value->as<Inst>() ? function_->name : value->name) << '\'';
    module_.context.diagnostics.report(value->loc, kInvalidIr, when_, place.view(), problem);
    return false;
  }

  void define(const Value* value) {
    require(!is_visible_[value->id], value, "it is defined twice");
    is_visible_[value->id] = true;
    for (const Use* use : value->uses()) {
      require(use->value == value && *use->link == use, value, "its list of uses is broken");
      require(use->user->block, value, "an instruction that is in no block uses it");
    }
    check_properties(value, value->type);
  }

  void check_properties(const Value* value, const Type* type) {
    const auto promises = [&](Property property) { return (properties_ & property) != 0; };
    require(!promises(kNoDouble) || !type->has(Scalar::F64), value, "a double is left");
    require(!promises(kNoInt64) || !(type->has(Scalar::I64) || type->has(Scalar::U64)), value,
            "a 64-bit integer is left");
    require(!promises(kNoInt16) || !(type->has(Scalar::I16) || type->has(Scalar::U16)), value,
            "a 16-bit integer is left");
    require(!promises(kNoEmptyStructs) || !has_empty_struct(type), value, "an empty struct is left");
    require(!promises(kNoBufferResources) || !type->is(TypeKind::Buffer) || !value->is_used(), value,
            "a buffer resource is left");
    if (promises(kOnlyGlobalResources)) {
      const Parameter* parameter = value->as<Parameter>();
      require(!parameter || !parameter->needs_root, value, "a parameter still needs its root");
      const Inst* inst = value->as<Inst>();
      const Value* holder =
          inst && (inst->op == Op::Index || inst->op == Op::Extract) ? inst->operand(0) : value;
      require(!type->has_resource || holder->as<Global>(), value, "only globals may hold resources");
    }
  }

  void check_function(Function* function) {
    function_ = function;
    for (const Parameter* parameter : function->parameters) {
      require(parameter->function == function, parameter, "it is another function's parameter");
      define(parameter);
    }
    check_block(function->body, nullptr, {});
    hide(function->body);
    for (const Parameter* parameter : function->parameters) is_visible_[parameter->id] = false;
  }

  void check_calls() {
    Set<const Function*> earlier(module_.arena);
    for (const Function* function : callees_first(module_, module_.functions.list())) {
      function_ = function;
      for_each_inst(function->body, [&](Inst* inst) {
        require(inst->op != Op::Call || earlier.contains(inst->callee()), inst, "the call is recursive");
      });
      earlier.add(function);
    }
  }

  struct Exits {
    bool can_break = false;
    bool can_continue = false;
  };

  void check_block(const Block* block, const Inst* owner, Exits exits) {
    const Value* place = owner ? static_cast<const Value*>(owner) : function_;
    require(block->owner == owner && block->function == function_, place,
            "a block has the wrong owner or function");
    require(block->terminator(), place, "a block has no terminator");
    const Inst* previous = nullptr;
    for (Inst* inst : block->insts()) {
      require(inst->block == block && inst->previous == previous, inst, "its links are broken");
      require(!is_terminator(inst->op) || inst == block->last, inst, "a terminator is not last");
      require(inst->op != Op::Break || exits.can_break, inst, "it is outside any loop or switch");
      require(inst->op != Op::Continue || exits.can_continue, inst, "it is outside any loop's body");
      check_operands(inst);
      if (!is_valid_ ||
          !require(is_well_typed(inst), inst, "its operands or result do not fit the operation"))
        return;
      require(inst->op != Op::Phi || is_at_join(inst), inst, "a phi is not where paths join");
      if (is_jump(inst->op)) check_arguments(inst);
      check_nested_blocks(inst, exits);
      define(inst);
      previous = inst;
    }
  }

  void check_arguments(Inst* jump) {
    u32 index = own_operand_count(jump);
    bool fits = true;
    const Destinations destinations = destinations_of(jump);
    for (Inst* first : {destinations.usual, destinations.if_false}) {
      for_each_phi(first, [&](Inst* phi) {
        fits &= index < jump->operand_count() && jump->operand(index++)->type == phi->type;
      });
    }
    require(fits && index == jump->operand_count(), jump, "its arguments do not fit the phis where it goes");
  }

  void check_operands(const Inst* inst) {
    for (const Use& use : inst->operands) {
      if (!require(use.value && use.user == inst, inst, "an operand is missing")) return;
      if (const Constant* constant = use.value->as<Constant>()) {
        check_properties(inst, constant->type);
        require(is_well_formed(constant), inst, "a constant's parts do not match its type");
        continue;
      }
      require(is_visible_[use.value->id], inst, "an operand is removed, or not visible here");
      require(use.link && *use.link == &use, inst, "an operand is not in its value's list of uses");
      require((use.value->kind == ValueKind::Function) == (inst->op == Op::Call && use.index() == 0), inst,
              "only a call's first operand is a function");
    }
  }

  bool is_well_formed(const Constant* constant) {
    if (constant->parts.empty() || is_visible_[constant->id]) return true;
    is_visible_[constant->id] = true;
    if (constant->parts.count() != constant->type->count || constant->type->is(TypeKind::Scalar))
      return false;
    for (u32 i = 0; i < constant->parts.count(); ++i) {
      if (constant->parts[i]->type != constant->type->part(i) || !is_well_formed(constant->parts[i]))
        return false;
    }
    return true;
  }

  void check_nested_blocks(const Inst* inst, Exits exits) {
    for (const Block* block : inst->blocks) {
      if (inst->op != Op::If) exits.can_break = true;
      if (inst->op == Op::Loop) exits.can_continue = block == inst->blocks[1];
      check_block(block, inst, exits);
      if (inst->op != Op::Loop || block != inst->blocks[0]) hide(block);
    }
    if (inst->op == Op::Loop) hide(inst->blocks[0]);
    if (inst->op != Op::Switch) return;
    u32 defaults = 0;
    Set<u64> labels(module_.arena);
    for (const Block* block : inst->blocks) {
      defaults += block->is_default ? 1 : 0;
      require(block->is_default || !block->labels.empty(), inst, "a case has no label");
      for (const Constant* label : block->labels) {
        require(label->type == inst->operand(0)->type && labels.add(label->bits), inst,
                "a label is repeated, or has another type");
      }
    }
    require(defaults == 1, inst, "it needs exactly one default");
  }

  void hide(const Block* block) {
    for (const Inst* inst : block->insts()) is_visible_[inst->id] = false;
  }

  Module& module_;
  string_view when_;
  u32 properties_;
  std::span<bool> is_visible_;
  const Function* function_ = nullptr;
  bool is_valid_ = true;
};

}  // namespace

bool verify(Module& module, string_view when, u32 properties) {
  return Verifier(module, when, properties).run();
}

}  // namespace refract::ir
