#include "backends/common/inventory.h"

#include "ir/stage.h"

namespace refract::backend {
namespace {

using namespace ir;

class Collector {
 public:
  explicit Collector(Module& module)
      : module_(module),
        has_type_(module.arena.array<bool>(module.types.all().size())),
        has_value_(module.arena.array<bool>(module.value_count())),
        constants_(module.arena) {}

  Inventory collect(List<EntryPoint*> entries) {
    Inventory inventory;
    inventory.entries = entries;
    Vec<Function*> roots(module_.arena);
    for (const EntryPoint* entry : entries) roots.push(entry->function);
    inventory.functions = callees_first(module_, roots.list());
    if (entries[0]->is_library)
      inventory.functions = inventory.functions.first(inventory.functions.size() - 1);
    for (Function* function : inventory.functions) add_function(function);
    for (const EntryPoint* entry : entries) {
      for (const Global* input : entry->inputs) has_type_[input->type->id] = true;
      for (const Global* output : entry->outputs) has_type_[output->type->id] = true;
    }
    inventory.constants = constants_.list();
    inventory.globals = globals();
    add_types_to(inventory);
    return inventory;
  }

 private:
  void add_function(Function* function) {
    has_type_[function->type->id] = true;
    for (const Parameter* parameter : function->parameters) has_type_[parameter->type->id] = true;
    for_each_inst(function->body, [&](Inst* inst) {
      has_type_[inst->type->id] = true;
      for (const Use& use : inst->operands) {
        if (use.value->kind != ValueKind::Inst) add_value(use.value);
      }
    });
  }

  void add_value(Value* value) {
    if (has_value_[value->id]) return;
    has_value_[value->id] = true;
    has_type_[value->type->id] = true;
    if (const auto* global = value->as<Global>(); global && global->initializer) {
      add_value(global->initializer);
    } else if (auto* constant = value->as<Constant>()) {
      for (Constant* part : constant->parts) add_value(part);
      if (constant->name) constants_.push(constant);
    }
  }

  List<Global*> globals() const {
    Vec<Global*> used(module_.arena);
    for (Global* global : module_.globals) {
      if (has_value_[global->id] && global->space != Space::Input && global->space != Space::Output) {
        used.push(global);
      }
    }
    return used.list();
  }

  void add_types_to(Inventory& inventory) {
    const List<const Type*> types = module_.types.all();
    for (size_t id = types.size(); id-- > 0;) {
      if (!has_type_[id]) continue;
      inventory.scalars |= types[id]->scalars;
      if (types[id]->element) has_type_[types[id]->element->id] = true;
      for (const Member& member : types[id]->members) has_type_[member.type->id] = true;
    }
    Vec<const Type*> structs(module_.arena);
    for (const Type* type : types) {
      if (has_type_[type->id] && type->is(TypeKind::Struct)) structs.push(type);
    }
    inventory.structs = structs.list();
  }

  Module& module_;
  std::span<bool> has_type_;
  std::span<bool> has_value_;
  Vec<Constant*> constants_;
};

}  // namespace

Inventory Inventory::of(Module& module, List<EntryPoint*> entries) {
  return Collector(module).collect(entries);
}

}  // namespace refract::backend
