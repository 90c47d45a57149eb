#include "backends/common/make_signatures.h"

#include "ir/stage_builder.h"

namespace refract::backend {

using namespace ir;

namespace {

bool prints_alike(const StageVariable& a, const StageVariable& b) {
  return a.system_value == b.system_value && a.location == b.location && a.blend_index == b.blend_index &&
         a.interpolation == b.interpolation && a.sampling == b.sampling && a.is_precise == b.is_precise;
}

bool has_same_semantic(const StageVariable& a, const StageVariable& b) {
  return a.semantic == b.semantic && a.semantic_index == b.semantic_index;
}

/// Declaring such an input is what makes a pixel shader run for each sample.
bool asks_for_samples(const StageVariable& variable) {
  return variable.system_value == SystemValue::SampleIndex || variable.sampling == Sampling::Sample;
}

bool is_needed(const Global* input) { return input->is_used() || asks_for_samples(*input->variable); }
bool is_located(const Global* variable) { return variable->variable->system_value == SystemValue::None; }

/// Whether it is what Metal takes a result without attributes to be.
bool is_implied_result(const StageVariable& variable) {
  if (variable.system_value == SystemValue::Position) return !variable.is_precise;
  return variable.system_value == SystemValue::Target && variable.location == 0;
}

class SignatureMaker {
 public:
  SignatureMaker(Module& module, Signatures& signatures, EntryPoint& entry, SignatureStyle style)
      : module_(module),
        signatures_(signatures),
        entry_(entry),
        function_(entry.function),
        has_stage_in_(style == SignatureStyle::StageIn) {}

  void make_parameters() {
    Vec<Parameter*> parameters(module_.arena);
    Set<const Global*> is_in_struct(module_.arena);
    for (Global* input : entry_.inputs) {
      if (is_in_struct.contains(input)) continue;
      if (Inst* construct = struct_starting_with(input)) {
        for (const Use& part : construct->operands) is_in_struct.add(input_loaded_by(part.value));
        const Name hint = construct->name ? construct->name : input->variable->parameter;
        replace(construct, parameters.push(module_.make_parameter(function_, construct->type, hint)));
      } else if (has_stage_in_ && is_located(input) && is_needed(input)) {
        parameters.push(gather_located_inputs(is_in_struct));
      } else if (is_needed(input)) {
        Parameter* parameter =
            parameters.push(module_.make_parameter(function_, input->type->element, input->name));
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
    const bool is_bare =
        !result && entry_.outputs.size() == 1 && (!has_stage_in_ || is_implied_result(*first->variable));
    if (is_bare) signatures_.values[function_] = first->variable;
    function_->type = is_bare  ? first->type->element
                      : result ? result
                               : new_struct(entry_.outputs.list(), "Output");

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
      if (copy->op != Op::Let || !copy->name || (copy->name != parameter->name && !parameter->has_one_use()))
        continue;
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
      if (has_stage_in_ && !claimed.empty() && !has_same_semantic(*claimed[i], *variables[i]->variable))
        return false;
      members.push(variables[i]->variable);
    }
    signatures_.members[structure] = members.list();
    return true;
  }

  /// The instruction that builds a struct of nothing but inputs, if that can be the parameter.
  Inst* struct_starting_with(const Global* input) {
    if (entry_.stage == Stage::Compute || !input->has_one_use() || !input->first_use->user->has_one_use())
      return nullptr;
    const Use* use = input->first_use->user->first_use;
    Inst* construct = use->user;
    if (construct->op != Op::Construct || !construct->type->is(TypeKind::Struct) || use->index() != 0)
      return nullptr;
    Vec<Global*> members(module_.arena);
    for (const Use& part : construct->operands) {
      Global* member = input_loaded_by(part.value);
      if (!member || !member->has_one_use() || !part.value->has_one_use()) return nullptr;
      members.push(member);
    }
    if (has_stage_in_ && !can_be_stage_in(members.list())) return nullptr;
    return claim(construct->type, members.list()) ? construct : nullptr;
  }

  bool can_be_stage_in(List<Global*> members) const {
    bool has_located = false;
    for (const Global* input : entry_.inputs) {
      const bool is_member = contains(members, input);
      has_located |= is_member && is_located(input);
      if (is_located(input) ? !is_member && is_needed(input)
                            : is_member && input->variable->system_value != SystemValue::Position)
        return false;
    }
    return has_located;
  }

  Parameter* gather_located_inputs(Set<const Global*>& is_in_struct) {
    Vec<Global*> members(module_.arena, entry_.inputs.list());
    members.remove_if([](const Global* input) { return !is_located(input) || !is_needed(input); });
    Parameter* parameter =
        module_.make_parameter(function_, new_struct(members.list(), "Input"), module_.name("in"));
    for (u32 i = 0; i < members.size(); ++i) {
      is_in_struct.add(members[i]);
      while (members[i]->is_used()) {
        Inst* load = members[i]->first_use->user;
        load->replace_with(Builder(module_, load).extract(parameter, i));
      }
    }
    return parameter;
  }

  /// The struct that some output is taken from, if it can be the result.
  const Type* returned_struct(const Inst* exit) {
    // Metal's clip distances are a C array, which the author's code could not copy.
    if (has_stage_in_ && find_system_value(entry_.outputs.list(), SystemValue::ClipDistance)) return nullptr;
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

  const Type* new_struct(List<Global*> variables, string_view suffix) {
    Vec<Member> members(module_.arena);
    for (const Global* variable : variables)
      members.push({variable->name, variable->type->element, variable->loc});
    const Name name = module_.name(format(module_.arena, "{}{}", entry_.name, suffix));
    const Type* structure = module_.types.structure(name, members.list());
    claim(structure, variables);
    return structure;
  }

  Module& module_;
  Signatures& signatures_;
  EntryPoint& entry_;
  Function* function_;
  bool has_stage_in_;
};

}  // namespace

Signatures* make_signatures(Module& module, SignatureStyle style) {
  auto* signatures =
      module.arena.make<Signatures>(Map<const Value*, const StageVariable*>(module.arena),
                                    Map<const Type*, List<const StageVariable*>>(module.arena));
  for (EntryPoint* entry : module.entries) {
    SignatureMaker maker(module, *signatures, *entry, style);
    maker.make_parameters();
    maker.make_result();
  }
  return signatures;
}

}  // namespace refract::backend
