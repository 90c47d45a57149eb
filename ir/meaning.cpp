#include "ir/meaning.h"

#include "ir/resource.h"
#include "ir/text_form.h"

namespace refract::ir {
namespace {

bool is_commutative(Op op) {
  return contains(List<Op>{Op::Add, Op::Multiply, Op::And, Op::Or, Op::Xor, Op::Equal, Op::NotEqual, Op::Dot},
                  op);
}

bool reads_what_never_changes(const Inst* inst) {
  if (inst->op != Op::Load) return false;
  Value* root = root_of(inst->operand(0));
  if (const auto* global = root->as<Global>()) return global->space == Space::Input;
  return (root->as(Op::BufferData) || root->as(Op::BufferAt)) &&
         !root->as<Inst>()->operand(0)->type->shape.is_writable;
}

}  // namespace

/// A pure value is described by its operands. Everything else is a step in its function's
/// sequence, and is known by its place there.
class Meanings::Walk {
 public:
  Walk(Meanings& meanings, Module& module)
      : meanings_(meanings), arena_(module.arena), values_(module.arena), steps_(module.arena) {}

  u32 add_function(const Function* function) {
    steps_ = Text(arena_);
    step_count_ = 0;
    variable_count_ = 0;
    for (u32 i = 0; i < function->parameters.size(); ++i) {
      values_[function->parameters[i]] =
          numbered("parameter {} {}", i, meanings_.of(function->parameters[i]->type));
    }
    add_block(function->body);
    return values_[function] = meanings_.number(steps_.view());
  }

 private:
  template <typename... Args>
  u32 numbered(string_view pattern, const Args&... args) {
    return meanings_.number(format(arena_, pattern, args...));
  }

  void add_block(const Block* block) {
    steps_ << (block->is_default ? "default{" : "{");
    for (const Constant* label : block->labels) steps_ << label->bits << ':';
    for (const Inst* inst : block->insts()) {
      if (inst->op == Op::Let) {
        values_[inst] = of(inst->operand(0));
      } else if (inst->op == Op::Var) {
        // Numbered when first used, so that the order of declarations does not count.
        if (!inst->operands.empty()) initial_values_[inst] = of(inst->operand(0));
      } else if (!(inst->effects() & (kWrites | kControl | kTerminator))) {
        values_[inst] =
            describe(inst, inst->effects() == kPure || reads_what_never_changes(inst) ? 0 : step_count_ + 1);
      } else {
        steps_ << describe(inst, 0) << ';';
        values_[inst] = numbered("step {}", ++step_count_);
        for (const Block* inner : inst->blocks) add_block(inner);
      }
    }
    steps_ << '}';
  }

  u32 describe(const Inst* inst, u32 moment) {
    Vec<u32> operands(arena_);
    for (const Use& use : inst->operands) operands.push(of(use.value));
    if (is_commutative(inst->op) && operands[0] > operands[1]) operands.insert(0, operands.pop());
    Text text(arena_);
    text.format("{} {} {} {} {} {}", info(inst->op).text, meanings_.of(inst->type), inst->immediate, moment,
                inst->is_precise ? 1 : 0, inst->native ? inst->native->spelling : "");
    for (const u32 operand : operands) text << ' ' << operand;
    return meanings_.number(text.view());
  }

  u32 of(const Value* value) {
    if (const u32 known = values_.get(value)) return known;
    Text text(arena_);
    text << meanings_.of(value->type);
    if (const Constant* constant = value->as<Constant>()) {
      text << " constant " << constant->bits;
      for (const Constant* part : constant->is_zero() ? List<Constant*>() : constant->parts)
        text << ' ' << of(part);
    } else if (const Global* global = value->as<Global>()) {
      describe_global(text, *global);
    } else {
      text << " variable " << variable_count_++ << ' ' << initial_values_.get(value);
    }
    return values_[value] = meanings_.number(text.view());
  }

  void describe_global(Text& text, const Global& global) {
    text << " global " << static_cast<u32>(global.space) << ' ';
    if (global.initializer) text << of(global.initializer) << ' ';
    if (global.resource) {
      text << global.resource->slot.group << ' ' << global.resource->slot.binding
           << global.resource->image_format;
    } else if (const StageVariable* variable = global.variable) {
      text.format("{} {} {} {} {} {}", static_cast<u32>(variable->system_value), variable->location,
                  variable->location == kUnset ? variable->semantic_index : 0, variable->blend_index,
                  static_cast<u32>(variable->interpolation), static_cast<u32>(variable->sampling));
    } else {
      text << (global.space == Space::Override ? global.override_id : global_count_++);
    }
  }

  Meanings& meanings_;
  Arena& arena_;
  Map<const Value*, u32> values_;
  Map<const Value*, u32> initial_values_{arena_};
  Text steps_;
  u32 step_count_ = 0;
  u32 variable_count_ = 0;
  u32 global_count_ = 0;
};

u32 Meanings::number(string_view description) {
  u32& known = numbers_[description];
  if (known == 0) known = numbers_.size();
  return known;
}

u32 Meanings::of(const Type* type) {
  if (const u32 known = types_.get(type)) return known;
  Text text(arena_);
  if (type->is(TypeKind::Struct)) {
    text << "struct";
    for (const Member& member : type->members) {
      text.format(" {} {} {}", of(member.type), member.offset, member.is_row_major ? 1 : 0);
    }
  } else {
    print_type(text, *type, [&](const Type& part) { text << of(&part); });
  }
  return types_[type] = number(text.view());
}

u32 Meanings::of(Module& module, const EntryPoint& entry) {
  Walk walk(*this, module);
  u32 last = 0;
  for (const Function* function : callees_first(module, {entry.function})) last = walk.add_function(function);
  const u32* size = entry.workgroup_size;
  return number(format(arena_, "entry {} {} {} {} {}", last, size[0], size[1], size[2],
                       entry.has_early_depth_stencil ? 1 : 0));
}

}  // namespace refract::ir
