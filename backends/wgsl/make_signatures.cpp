#include "backends/wgsl/make_signatures.h"

#include "ir/stage_builder.h"

namespace refract::wgsl {

using namespace ir;

namespace {

bool prints_alike(const StageVariable& a, const StageVariable& b) {
  return a.system_value == b.system_value && a.location == b.location && a.blend_index == b.blend_index &&
         a.interpolation == b.interpolation && a.sampling == b.sampling && a.is_precise == b.is_precise;
}

/// Declaring such an input is what makes a pixel shader run for each sample.
bool asks_for_samples(const StageVariable& variable) {
  return variable.system_value == SystemValue::SampleIndex || variable.sampling == Sampling::Sample;
}

class SignatureMaker {
 public:
  SignatureMaker(Module& module, Signatures& signatures, EntryPoint& entry)
      : module_(module), signatures_(signatures), entry_(entry), function_(entry.function) {}

  void make_parameters() {
    Vec<Parameter*> parameters(module_.arena);
    Set<const Global*> is_in_struct(module_.arena);
    for (Global* input : entry_.inputs) {
      if (is_in_struct.contains(input)) continue;
      if (Inst* construct = struct_starting_with(input)) {
        for (const Use& part : construct->operands) is_in_struct.add(input_loaded_by(part.value));
        const Name hint = construct->name ? construct->name : input->variable->parameter;
        replace(construct, parameters.push(module_.make_parameter(function_, construct->type, hint)));
      } else if (input->is_used() || asks_for_samples(*input->variable)) {
        Parameter* parameter = parameters.push(module_.make_parameter(function_, input->type->element, input->name));
        signatures_.values[parameter] = input->variable;
        while (input->is_used()) replace(input->first_use->user, parameter);
      }
    }
    function_->parameters = {parameters.data(), parameters.size()};
  }

  void make_result() {
    if (entry_.outputs.empty()) return;
    const List<Inst*> exits = returns_of(module_, function_);
    const Type* result = exits.empty() ? nullptr : returned_struct(exits.back());
    const Global* first = entry_.outputs[0];
    const bool is_bare = !result && entry_.outputs.size() == 1;
    if (is_bare) signatures_.values[function_] = first->variable;
    function_->type = is_bare ? first->type->element : result ? result : new_struct();

    for (Inst* exit : exits) {
      Builder builder(module_, exit);
      const auto stored = [&](u32 i) { return value_stored(module_, entry_.outputs[i], exit); };
      module_.set_operands(exit, {is_bare ? stored(0) : builder.construct_each(function_->type, stored)});
    }
    for (const Global* output : entry_.outputs) {
      while (output->is_used()) output->first_use->user->remove();
    }
  }

 private:
  static Global* input_loaded_by(Value* value) {
    const Inst* load = value->as(Op::Load);
    Global* global = load ? load->operand(0)->as<Global>() : nullptr;
    return global && global->space == Space::Input ? global : nullptr;
  }

  /// The parameter takes the place and the name of a copy that is all that uses it.
  static void replace(Inst* inst, Parameter* parameter) {
    const bool is_first = !parameter->is_used();
    if (is_first && inst->name) parameter->name = inst->name;
    inst->replace_with(parameter);
    for (const Use* use : parameter->uses()) {
      Inst* copy = use->user;
      if (copy->op != Op::Let || !copy->name || (copy->name != parameter->name && !parameter->has_one_use())) continue;
      parameter->name = copy->name;
      return copy->replace_with(parameter);
    }
  }

  /// Gives the struct's members these attributes, unless they have others.
  bool claim(const Type* structure, List<Global*> variables) {
    if (structure->count != variables.count()) return false;
    const List<const StageVariable*> claimed = signatures_.members.get(structure);
    Vec<const StageVariable*> members(module_.arena);
    for (u32 i = 0; i < variables.count(); ++i) {
      if (structure->members[i].type != variables[i]->type->element) return false;
      if (!claimed.empty() && !prints_alike(*claimed[i], *variables[i]->variable)) return false;
      members.push(variables[i]->variable);
    }
    signatures_.members[structure] = members.list();
    return true;
  }

  /// The instruction that builds a struct of nothing but inputs, if that can be the parameter.
  Inst* struct_starting_with(const Global* input) {
    if (entry_.stage == Stage::Compute || !input->has_one_use() || !input->first_use->user->has_one_use()) return nullptr;
    const Use* use = input->first_use->user->first_use;
    Inst* construct = use->user;
    if (construct->op != Op::Construct || !construct->type->is(TypeKind::Struct) || use->index() != 0) return nullptr;
    Vec<Global*> members(module_.arena);
    for (const Use& part : construct->operands) {
      Global* member = input_loaded_by(part.value);
      if (!member || !member->has_one_use() || !part.value->has_one_use()) return nullptr;
      members.push(member);
    }
    return claim(construct->type, members.list()) ? construct : nullptr;
  }

  /// The struct that some output is taken from, if it can be the result.
  const Type* returned_struct(const Inst* exit) {
    for (u32 i = 0; i < entry_.outputs.size(); ++i) {
      const Inst* extract = value_stored(module_, entry_.outputs[i], exit)->as(Op::Extract);
      if (!extract || extract->immediate != i) continue;
      const Type* type = extract->operand(0)->type;
      if (type->name && type->name == entry_.outputs[i]->variable->structure) {
        return claim(type, entry_.outputs.list()) ? type : nullptr;
      }
    }
    return nullptr;
  }

  const Type* new_struct() {
    Vec<Member> members(module_.arena);
    for (const Global* output : entry_.outputs) members.push({output->name, output->type->element, output->loc});
    const Name name = module_.name(format(module_.arena, "{}Output", entry_.name));
    const Type* structure = module_.types.structure(name, members.list());
    claim(structure, entry_.outputs.list());
    return structure;
  }

  Module& module_;
  Signatures& signatures_;
  EntryPoint& entry_;
  Function* function_;
};

}  // namespace

void make_signatures(Module& module) {
  auto* signatures = module.arena.make<Signatures>(Map<const Value*, const StageVariable*>(module.arena),
                                                   Map<const Type*, List<const StageVariable*>>(module.arena));
  module.backend_state = signatures;
  for (EntryPoint* entry : module.entries) {
    SignatureMaker maker(module, *signatures, *entry);
    maker.make_parameters();
    maker.make_result();
  }
}

}  // namespace refract::wgsl
