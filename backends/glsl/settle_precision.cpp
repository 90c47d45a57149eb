#include "backends/glsl/settle_precision.h"

#include "backends/glsl/program.h"
#include "ir/options.h"

namespace refract::glsl {
namespace {

using namespace ir;

bool computes(Op op) {
  return op == Op::Convert || op == Op::Bitcast || is_derivative(op) ||
         (op >= Op::Negate && op <= Op::FaceForward && !is_comparison(op));
}

class Widener {
 public:
  explicit Widener(Module& module) : module_(module), narrow_(module.arena) {}

  void visit(Block* block) {
    for (Inst* inst : block->insts()) {
      for (Block* nested : inst->blocks) visit(nested);
      if (gives_narrow(inst)) narrow_.add(inst);
    }
  }

 private:
  bool is_narrow(const Value* value) const { return value->is_min_precision || narrow_.contains(value); }

  /// An operation takes the highest precision among its operands. Constants and bools have none.
  Use* deciding_narrow_operand(Inst* inst) const {
    Use* found = nullptr;
    for (Use& use : inst->operands) {
      if (use.value->kind == ValueKind::Constant || use.value->type->scalars == bit_of(Scalar::Bool))
        continue;
      if (!is_narrow(use.value)) return nullptr;
      if (!found) found = &use;
    }
    return found;
  }

  bool gives_narrow(Inst* inst) {
    switch (inst->op) {
      case Op::Extract:
      case Op::Index:
      case Op::Swizzle:
      case Op::Access:
      case Op::Load: return is_narrow(inst->operand(0));
      case Op::Construct:
      case Op::Select: return deciding_narrow_operand(inst);
      case Op::If:  // It may be printed as `?:`.
        for (const Block* block : inst->blocks) {
          if (block->last->op == Op::Yield && deciding_narrow_operand(block->last)) return true;
        }
        return false;
      default: break;
    }
    if (!computes(inst->op) || inst->is_min_precision || inst->type->scalar == Scalar::Bool) return false;
    if (Use* use = deciding_narrow_operand(inst))
      use->set(Builder(module_, inst).let(use->value, module_.name("wide")));
    return false;
  }

  Module& module_;
  Set<const Value*> narrow_;
};

bool is_precise_arithmetic(const Module& module, const Inst* inst) {
  return (inst->is_precise || module.options.is_ieee_strict) && computes(inst->op) &&
         inst->type->has(Scalar::F32);
}

/// GLSL's `precise` covers all that a variable's value is computed from, within one function.
void end_in_precise_let(Module& module, Inst* inst) {
  bool is_covered = false;
  for (const Use* use : inst->uses()) {
    is_covered |=
        is_precise_arithmetic(module, use->user) || (use->user->op == Op::Let && use->user->is_precise);
  }
  if (is_covered) return;
  Builder builder(module);
  builder.move_after(inst);
  Inst* copy = builder.let(module.zero(inst->type), inst->name ? inst->name : module.name("exact"));
  copy->is_precise = true;
  inst->name = {};
  inst->replace_uses_with(copy);
  copy->set_operand(0, inst);
}

}  // namespace

void settle_precision(Module& module) {
  const Version version = Program::of(module).version;
  if (is_es(version)) {
    Widener widener(module);
    for (Function* function : module.functions) widener.visit(function->body);
  } else if (version == Version::V450) {
    for_each_inst(module, [&](Inst* inst) {
      if (is_precise_arithmetic(module, inst)) end_in_precise_let(module, inst);
    });
  }
}

}  // namespace refract::glsl
