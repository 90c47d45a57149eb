#include "ir/passes/legalize_resources.h"

#include "ir/passes/dispatch_resource.h"
#include "ir/passes/resource_arrays.h"
#include "ir/passes/simplify.h"
#include "ir/passes/specialize_pointers.h"
#include "ir/passes/trace_resources.h"
#include "ir/retype.h"

namespace refract::ir {
namespace {

constexpr Error<> kUnassignedResource{"unassigned-resource", "this resource is used but never assigned"};
constexpr Error<> kChoiceOfArrays{
    "choice-of-arrays", "cannot choose at run time between resource arrays that are unbounded or this long"};

bool is_resource_operation(Op op) {
  return is_texture(op) || op == Op::BufferData || op == Op::BufferAt || op == Op::BufferLength ||
         op == Op::IncrementCounter || op == Op::DecrementCounter;
}

/// Lowering casts between resource types that differ only in an array's length or in how bytes are read.
bool is_copy(Op op) { return op == Op::Let || op == Op::Bitcast; }

bool is_only_resources(const Type* type) { return innermost_element(type)->is_resource(); }

/// Whether an array's handles are too many to write out.
bool is_oversized(const Type* type) {
  const u32 count = flattened_count(type);
  return count == 0 || count > Bindings::kBindingCount;
}

bool has_indirect_resources(Module& module) {
  bool is_found = false;
  for (const Function* function : module.functions) {
    for (const Parameter* parameter : function->parameters) is_found |= parameter->type->has_resource;
  }
  for_each_inst(module, [&](const Inst* inst) {
    is_found |= inst->type->has_resource;
    for (const Use& use : inst->operands) {
      if (!use.value->type->has_resource) continue;
      is_found |= !is_resource_operation(inst->op) || !use.value->as<Global>();
    }
  });
  return is_found;
}

/// Turns a load from an array of resources into an index into the loaded array, so that a variable
/// that holds a declared array is as good as that array.
Value* load_whole_array(Builder& builder, Value* pointer) {
  const Inst* access = pointer->as(Op::Access);
  if (!access || !is_only_resources(access->operand(0)->type->element)) return builder.load(pointer);
  return builder.add(Op::Index, pointer->type->element,
                     {load_whole_array(builder, access->operand(0)), access->operand(1)});
}

/// What one operand of a resource operation may be.
struct Choice {
  List<Origin> origins;
  /// The flattened index into the one array that they are all in, where the code shows it.
  /// Otherwise the operand's handle tells them apart.
  Value* element = nullptr;
};

struct Operation {
  Inst* inst;
  Choice choices[2];  // The texture or buffer, and any sampler.
};

/// A resource value becomes a `u32` handle where some operation must tell its origins apart at run
/// time, and else an empty struct, which a later pass removes.
class ResourceLegalizer {
 public:
  ResourceLegalizer(Module& module, ResourceArrays& arrays)
      : module_(module),
        arrays_(arrays),
        origins_(trace_resources(module)),
        operations_(module.arena),
        handle_counts_(module.arena),
        first_handles_(module.arena),
        replacements_(module.arena) {}

  void run() {
    if (module_.context.diagnostics.has_errors()) return;
    for_each_inst(module_, [&](Inst* inst) {
      const Origins* origins = is_resource_operation(inst->op) ? origins_.get(inst->operand(0)) : nullptr;
      if (origins) arrays_.note_use(inst->op, origins->choices);
    });
    for_each_inst(module_, [&](Inst* inst) {
      if (is_resource_operation(inst->op)) plan(inst);
    });
    find_replacements();
    if (module_.context.diagnostics.has_errors()) return;
    change_types();
    // Last first: an index may be the result of an earlier operation, which binding replaces.
    while (!operations_.empty()) {
      const Operation operation = operations_.pop();
      bind(operation.inst, operation, 0);
    }
  }

 private:
  /// A value of resources that need not be computed as it is written.
  struct Replacement {
    Value* value;
    const Type* resource;
    Global* global;  // Null if the value does not matter.
    Value* element;  // Flattened.
  };

  const Origin* only_origin(const Value* value) const {
    const Origins* origins = origins_.get(value);
    return origins ? origins->only() : nullptr;
  }

  /// The declared array that `value` is indexed out of, if the path to it can be read off the code.
  Global* indexed_array(Value* value) const {
    while (!only_origin(value)) {
      const Inst* inst = value->as<Inst>();
      if (!inst || (!is_copy(inst->op) && inst->op != Op::Index && inst->op != Op::Extract)) return nullptr;
      value = inst->operand(0);
      if (!is_only_resources(value->type)) return nullptr;
    }
    return only_origin(value)->global;
  }

  /// Where in its `indexed_array` `value` starts.
  Value* flattened_index(Builder& builder, Value* value) const {
    if (const Origin* origin = only_origin(value)) return builder.uint32(origin->element);
    const Inst* inst = value->as<Inst>();
    Value* start = flattened_index(builder, inst->operand(0));
    if (is_copy(inst->op)) return start;
    Value* index = inst->op == Op::Index ? inst->operand(1) : builder.uint32(inst->immediate);
    const u32 stride = flattened_count(inst->type);
    if (stride > 1)
      index = builder.apply(Op::Multiply, {builder.convert(index, Scalar::U32), builder.uint32(stride)});
    return add(builder, start, index);
  }

  static Value* add(Builder& builder, Value* start, Value* offset) {
    const Constant* constant = constant_of(start);
    if (constant && constant->is_zero()) return offset;
    return builder.apply(Op::Add,
                         {builder.convert(start, Scalar::U32), builder.convert(offset, Scalar::U32)});
  }

  bool is_one_whole_array(List<Origin> origins) const {
    return origins.front().global == origins.back().global && arrays_.is_whole(origins.front().global);
  }

  void plan(Inst* inst) {
    Operation operation{inst, {}};
    for (u32 i = 0; i < min(inst->operand_count(), 2U) && inst->operand(i)->type->is_resource(); ++i) {
      Value* operand = inst->operand(i);
      const Origins* origins = origins_.get(operand);
      if (!origins) {
        module_.context.diagnostics.report(inst->loc, kUnassignedResource);
        return;
      }
      Choice& choice = operation.choices[i];
      choice.origins = origins->choices;
      for (const Origin origin : choice.origins) {
        if (origin.element != Origin::kAnyElement || is_one_whole_array(choice.origins)) continue;
        arrays_.report_variable_index(origin.global, inst->loc);
      }
      if (indexed_array(operand)) {
        Builder builder(module_, inst);
        choice.element = flattened_index(builder, operand);
      } else {
        handle_counts_[family_of(operand->type)] += 0;
      }
    }
    operations_.push(operation);
  }

  /// One type for all those that a cast can turn into each other.
  const Type* family_of(const Type* resource) const {
    ResourceShape shape = resource->shape;
    shape.normalization = Normalization::None;
    shape.is_row_major = false;
    return module_.types.resource(resource->kind, shape, resource->element);
  }

  bool has_handles(const Type* resource) const { return handle_counts_.contains(family_of(resource)); }

  u32 first_handle(const Global* global, const Type* resource) {
    if (const u32* known = first_handles_.find(global)) return *known;
    const u32 length = global->resource->length;
    u32& count = handle_counts_[family_of(resource)];
    first_handles_[global] = count;
    count += length ? min(length, OriginSets::kMaxLength) : OriginSets::kMaxLength;
    return first_handles_.get(global);
  }

  void find_replacements() {
    for (Global* global : module_.globals) {
      if (global->space == Space::Resource && global->is_used()) consider(global);
    }
    for (const Function* function : module_.functions) {
      for (Parameter* parameter : function->parameters) consider(parameter);
    }
    for_each_inst(module_, [&](Inst* inst) { consider(inst); });
  }

  void consider(Value* value) {
    if (!is_only_resources(value->type)) return;
    const Type* resource = innermost_element(value->type);
    Inst* inst = value->as<Inst>();
    Builder builder = inst ? Builder(module_, inst) : Builder(module_);
    if (!has_handles(resource)) {
      replacements_.push({value, resource, nullptr, nullptr});
    } else if (Global* array = indexed_array(value)) {
      replacements_.push({value, resource, array, flattened_index(builder, value)});
    } else if (inst && (inst->op == Op::Index || inst->op == Op::Extract)) {
      const Type* whole = inst->operand(0)->type;
      if (is_only_resources(whole) && is_oversized(whole)) {
        module_.context.diagnostics.report(inst->loc, kChoiceOfArrays);
      }
    }
  }

  /// The handles from `first` on, as a value of `type`: a `u32` or arrays of them.
  static Value* handles(Builder& builder, const Type* type, Value* first) {
    if (!type->is(TypeKind::Array)) return builder.convert(first, Scalar::U32);
    if (is_oversized(type)) return builder.module.zero(type);
    return builder.construct_each(type, [&](u32 i) {
      return handles(builder, type->element,
                     add(builder, builder.uint32(i * flattened_count(type->element)), first));
    });
  }

  void change_types() {
    const Type* nothing = module_.types.structure(module_.name("NoHandle"), {});
    TypeMap* recursion = nullptr;
    const auto rule = [&](const Type* type) -> const Type* {
      if (!type->has_resource) return type;
      if (type->is_resource()) return has_handles(type) ? module_.types.uint32() : nothing;
      const bool is_unbounded = type->count == 0 && type->is(TypeKind::Array) && is_only_resources(type);
      return is_unbounded ? module_.types.array((*recursion)(type->element), 1) : nullptr;
    };
    TypeMap types(module_, rule);
    recursion = &types;
    retype(module_, types, [](Constant*, const Type*) -> Constant* { return nullptr; });

    for (const Replacement& replacement : replacements_) replace(replacement);
    for (Function* function : module_.functions) drop_replaced_parameters(function);
    for (Global* global : module_.globals) {
      if (global->space != Space::Resource) continue;
      global->type = global->resource->type = declared_type(global->resource->type, types);
    }
  }

  /// A buffer's element may have a resource among its members, which takes no bytes.
  const Type* declared_type(const Type* type, TypeMap& types) const {
    if (type->is(TypeKind::Array))
      return module_.types.array(declared_type(type->element, types), type->count);
    return type->element ? module_.types.resource(type->kind, type->shape, types(type->element)) : type;
  }

  void replace(const Replacement& replacement) {
    Value* value = replacement.value;
    Inst* inst = value->as<Inst>();
    if (inst && !inst->block) return;  // A cast that `retype` removed.
    Builder builder = inst ? Builder(module_, inst) : Builder(module_);
    if (replacement.global) {
      Value* first = builder.uint32(first_handle(replacement.global, replacement.resource));
      value->replace_uses_with(handles(builder, value->type, add(builder, first, replacement.element)));
    } else {
      value->replace_uses_with(module_.zero(value->type));
    }
    if (inst && !(inst->effects() & (kWrites | kControl))) inst->remove();
  }

  void drop_replaced_parameters(Function* function) const {
    const auto is_dropped = [&](const Parameter* parameter) {
      return origins_.contains(parameter) && !parameter->is_used();
    };
    Vec<Parameter*> kept(module_.arena, function->parameters);
    kept.remove_if(is_dropped);
    if (kept.size() == function->parameters.size()) return;
    for (const Use* use : function->uses()) {
      Vec<Value*> operands(module_.arena, {function});
      for (u32 i = 0; i < function->parameters.size(); ++i) {
        if (!is_dropped(function->parameters[i])) operands.push(use->user->operand(i + 1));
      }
      module_.set_operands(use->user, operands.list());
    }
    function->parameters = {kept.data(), kept.size()};
  }

  /// Gives `inst`, the operation or a copy of it, its resources from operand `position` on.
  void bind(Inst* inst, const Operation& operation, u32 position) {
    if (position == std::size(operation.choices) || operation.choices[position].origins.empty()) return;
    const Choice& choice = operation.choices[position];
    Builder builder(module_, inst);
    Value* selector = choice.element ? choice.element : inst->operand(position);
    const auto start_of = [&](const Global* global) {
      return choice.element ? 0 : first_handle(global, innermost_element(global->resource->type));
    };

    if (choice.origins.size() == 1 || is_one_whole_array(choice.origins)) {
      Global* global = choice.origins[0].global;
      const u32 start = start_of(global);
      arrays_.bind(inst, position, global,
                   start ? builder.apply(Op::Subtract, {selector, builder.uint32(start)}) : selector);
      bind(inst, operation, position + 1);
      return;
    }
    Vec<u32> labels(module_.arena);
    for (const Origin origin : choice.origins) labels.push(start_of(origin.global) + origin.element);
    Vec<Inst*> copies(module_.arena);
    dispatch_resource(module_, inst, selector, labels.list(), [&](Inst* copy, u32 i) {
      arrays_.bind(copies.push(copy), position, choice.origins[i].global,
                   builder.uint32(choice.origins[i].element));
    });
    for (Inst* copy : copies) bind(copy, operation, position + 1);
  }

  Module& module_;
  ResourceArrays& arrays_;
  Map<const Value*, const Origins*> origins_;
  Vec<Operation> operations_;
  Map<const Type*, u32> handle_counts_;  // For each family that has handles.
  Map<const Global*, u32> first_handles_;
  Vec<Replacement> replacements_;
};

}  // namespace

void legalize_resources_keeping_arrays(Module& module, ArrayFilter can_index) {
  specialize_pointers(module);
  ResourceArrays arrays(module, can_index);
  if (has_indirect_resources(module)) {
    for_each_inst(module, [&](Inst* inst) {
      if (inst->op != Op::Load || !is_only_resources(inst->type) || !inst->operand(0)->as(Op::Access)) return;
      Builder builder(module, inst);
      inst->replace_with(load_whole_array(builder, inst->operand(0)));
    });
    simplify(module);
    ResourceLegalizer(module, arrays).run();
    if (module.context.diagnostics.has_errors()) return;
    simplify(module);
  }
  arrays.finish();
}

void legalize_resources(Module& module) {
  legalize_resources_keeping_arrays(module, [](const Resource&, const ArrayUse&) { return false; });
}

}  // namespace refract::ir
