#include "ir/clone.h"

namespace refract::ir {

Value* Cloner::mapped(Value* original) const {
  Value* replacement = replacements_.get(original);
  return replacement ? replacement : original;
}

Inst* Cloner::clone(const Inst* inst, Builder::Position position) {
  const std::span<Value*> operands = module_.arena.array<Value*>(inst->operand_count());
  for (u32 i = 0; i < inst->operand_count(); ++i) operands[i] = mapped(inst->operand(i));
  Inst* copy = module_.make_inst(inst->op, inst->type, operands, static_cast<u32>(inst->blocks.size()));
  copy->name = inst->name;
  module_.context.latest_loc = copy->loc = inst->loc;
  copy->is_precise = inst->is_precise;
  copy->names_colors = inst->names_colors;
  copy->is_min_precision = inst->is_min_precision;
  copy->immediate = inst->immediate;
  copy->native = inst->native;
  position.block->insert(copy, position.before);
  map(inst, copy);
  for (size_t i = 0; i < inst->blocks.size(); ++i) {
    copy->blocks[i]->labels = inst->blocks[i]->labels;
    copy->blocks[i]->is_default = inst->blocks[i]->is_default;
    clone(inst->blocks[i], {copy->blocks[i]});
  }
  return copy;
}

void Cloner::clone(const Block* block, Builder::Position position) {
  for (const Inst* inst : block->insts()) clone(inst, position);
}

Function* Cloner::clone(const Function* function) {
  Function* copy = module_.add_function(function->name, function->type, {}, function->loc);
  copy->is_min_precision = function->is_min_precision;
  Vec<Parameter*> parameters(module_.arena);
  for (const Parameter* parameter : function->parameters) {
    if (replacements_.contains(parameter)) continue;
    Parameter* kept = parameters.push(module_.make_parameter(copy, parameter->type, parameter->name));
    kept->loc = parameter->loc;
    kept->is_min_precision = parameter->is_min_precision;
    kept->needs_root = parameter->needs_root;
    map(parameter, kept);
  }
  copy->parameters = {parameters.data(), parameters.size()};
  clone(function->body, {copy->body});
  return copy;
}

}  // namespace refract::ir
