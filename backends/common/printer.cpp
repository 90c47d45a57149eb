#include "backends/common/printer.h"

#include "backends/common/minify.h"
#include "ir/options.h"
#include "ir/stage.h"

namespace refract::backend {

using namespace ir;

namespace {

/// Whether a parameter only starts a local that stands for it, and that deserves the name more.
bool is_copied_under_its_name(const Value* parameter) {
  constexpr u32 kMaxConversions = 4;
  const Value* value = parameter;
  for (u32 i = 0; i < kMaxConversions && parameter->name && value->is_used(); ++i) {
    value = value->first_use->user;
    if (value->name) return value->name == parameter->name;
  }
  return false;
}

Module& ready_to_print(Module& module) {
  if (module.options.minifies) forget_single_use_names(module);
  return module;
}

}  // namespace

Printer::Printer(Module& source, Text& text, const NamingRules& rules, const Syntax& dialect,
                 List<EntryPoint*> entries)
    : module(ready_to_print(source)),
      out(text),
      syntax(dialect),
      namer(source.context, rules),
      inventory(Inventory::of(source, entries.empty() ? source.entries.list() : entries)),
      names_(source.arena.array<Name>(source.value_count())),
      struct_names_(source.arena) {
  for (string_view text : module.host_text) {
    while (!text.empty()) namer.reserve(module.name(take_word(text)));
  }
}

void Printer::name_module() {
  for (const EntryPoint* entry : inventory.entries) {
    if (!name_of(entry->function)) names_[entry->function->id] = namer.declare(entry->name);
    for (Export& exported : entry->exports) {
      const Function* function = exported.function;
      exported.printed_name = names_[function->id] = plain_names_[function] = namer.declare(function->name);
      keep_names_in(function->type);
      for (const Parameter* parameter : function->parameters) keep_names_in(parameter->type);
    }
  }
  const auto declare_all = [&](const auto& values) {
    for (const Value* value : values) {
      if (!name_of(value)) declare(value);
    }
  };
  declare_all(inventory.globals);
  for (const Type* structure : inventory.structs) name_struct(structure);
  declare_all(inventory.constants);
  declare_all(inventory.functions);
  Spellings& spellings = *this;
  schedule = module.arena.make<Schedule>(module, inventory.functions, spellings, syntax.has_choice_operator);
}

void Printer::keep_names_in(const Type* type) {
  if (!type || !kept_types_.add(type)) return;
  keep_names_in(type->element);
  for (const Member& part : type->members) keep_names_in(part.type);
}

void Printer::name_struct(const Type* structure) {
  Vec<Name> hints(module.arena);
  for (const Member& part : structure->members) hints.push(part.name);
  const u32 number = namer.open_scope();
  StructNames names{structure->name ? namer.declare(structure->name) : namer.declare("Unnamed"),
                    namer.members(hints.list())};
  if (module.options.minifies && !kept_types_.contains(structure)) {
    for (u32 i = 0; i < hints.size(); ++i)
      hints[i] = member_placeholder(module.context, i, names.name, names.members[i]);
    names = {placeholder(module.context, number, {}, names.name), hints.list()};
  }
  struct_names_[structure] = names;
}

void Printer::set_name(const Value* value, Name name) {
  names_[value->id] = name;
  namer.reserve(name);
}

Name Printer::declare(const Value* value) {
  // A load is kept apart only when its variable changes before it is used.
  if (const auto* load = value->as<Inst>();
      load && !load->name && load->op == Op::Load && load->operand(0)->name) {
    return names_[value->id] = namer.declare(format(module.arena, "old_{}", load->operand(0)->name));
  }
  const bool gives_way = value->kind == ValueKind::Parameter && is_copied_under_its_name(value);
  const u32 number = namer.open_scope();
  const Name name =
      gives_way ? namer.declare(format(module.arena, "{}_in", value->name)) : namer.declare(value->name);
  return names_[value->id] = module.options.minifies ? minified(value, number, name) : name;
}

Name Printer::minified(const Value* value, u32 number, Name name) {
  const Global* global = value->as<Global>();
  if (global && global->space == Space::Override) return name;
  const Function* owner = nullptr;
  if (const Inst* inst = value->as<Inst>()) owner = inst->function();
  if (const Parameter* parameter = value->as<Parameter>()) owner = parameter->function;
  if (value->as<Function>()) plain_names_[value] = name;
  return placeholder(module.context, number,
                     !owner         ? Name()
                     : owner->entry ? name_of(owner)
                                    : plain_names_.get(owner),
                     name);
}

Text& Printer::line() {
  for (u32 i = 0; i < indent_; ++i) out << "  ";
  return out;
}

void Printer::open() {
  out << "{\n";
  ++indent_;
}

void Printer::close() {
  --indent_;
  line() << '}';
}

}  // namespace refract::backend
