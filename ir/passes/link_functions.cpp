#include "ir/passes/link_functions.h"

#include "ir/builder.h"
#include "ir/stage.h"

namespace refract::ir {
namespace {

constexpr Error<1> kUndefined{"undefined-function", "'{}' is called but never defined"};
constexpr Error<1> kExportedTwice{"exported-twice", "'{}' is exported by two files"};
constexpr Error<1> kRecursion{"recursion",
                              "'{}' calls itself by way of another file, which no shader may do"};
constexpr Error<1> kBadExport{
    "bad-export", "a library cannot export '{}', which takes or gives a resource or an emulated number"};
constexpr Error<1> kNeedsEntry{"needs-entry-point",
                               "a library cannot use '{}', which only an entry point can set up"};

constexpr Native kUnknownValue{"unknown", kReads | kWrites};

bool is_linked_as(const Function* function, Linkage::Kind kind) {
  return function->linkage && function->linkage->kind == kind;
}

bool have_same_signature(const Function* a, const Function* b) {
  if (a->name != b->name || a->type != b->type || a->parameters.size() != b->parameters.size()) return false;
  for (size_t i = 0; i < a->parameters.size(); ++i) {
    if (a->parameters[i]->type != b->parameters[i]->type) return false;
  }
  return true;
}

bool reaches(Module& module, Function* from, const Function* wanted) {
  return contains(callees_first(module, {from}), wanted);
}

void fill_prototype(Module& module, Function* prototype, List<Function*> exports) {
  Diagnostics& diagnostics = module.context.diagnostics;
  Function* found = nullptr;
  for (Function* candidate : exports) {
    if (!have_same_signature(prototype, candidate)) continue;
    if (found)
      diagnostics.report(candidate->loc, kExportedTwice, candidate->name)
          .note(found->loc, "the first is here");
    found = candidate;
  }
  if (!found) {
    diagnostics.report(prototype->loc, kUndefined, prototype->name)
        .note({}, "another input file may export it, or [[refract::host]] may leave it to the host");
  } else if (reaches(module, found, prototype)) {
    diagnostics.report(found->loc, kRecursion, found->name);
  } else {
    prototype->replace_uses_with(found);
  }
}

bool is_exportable(const Type* type) {
  const u32 native = bit_of(Scalar::Bool) | bit_of(Scalar::I32) | bit_of(Scalar::U32) | bit_of(Scalar::F16) |
                     bit_of(Scalar::F32);
  return !type->has_resource && (type->scalars & ~native) == 0;
}

void call_with_unknowns(Builder& builder, Function* function) {
  builder.loc = function->loc;
  bool is_valid = is_exportable(function->type);
  Vec<Value*> arguments(builder.module.arena);
  for (const Parameter* parameter : function->parameters) {
    is_valid &= is_exportable(parameter->type) && !parameter->needs_root;
    const bool is_pointer = parameter->type->is(TypeKind::Pointer);
    Value* value = builder.native(kUnknownValue, is_pointer ? parameter->type->element : parameter->type, {});
    arguments.push(is_pointer ? builder.var(value->type, parameter->name, value) : value);
  }
  if (!is_valid) builder.module.context.diagnostics.report(function->loc, kBadExport, function->name);
  Inst* call = builder.call(function, arguments.list());
  if (!call->type->is(TypeKind::Void)) builder.native(kUnknownValue, nullptr, {call});
}

void make_library(Module& module, List<Function*> exports) {
  const Name name = module.name("$Library");
  Function* function = module.add_function(name, module.types.void_type(), {});
  EntryPoint* entry = module.arena.make<EntryPoint>(name, Stage::Pixel, function, Vec<Global*>(module.arena),
                                                    Vec<Global*>(module.arena));
  entry->is_library = true;
  entry->exports = module.arena.array<Export>(exports.size());
  function->entry = module.entries.push(entry);
  Builder builder(module);
  builder.move_to_end(function->body);
  for (u32 i = 0; i < exports.count(); ++i) {
    entry->exports[i].function = exports[i];
    call_with_unknowns(builder, exports[i]);
  }
  builder.add_return();
}

}  // namespace

void link_functions(Module& module) {
  Vec<Function*> exports(module.arena);
  for (Function* function : module.functions) {
    if (is_linked_as(function, Linkage::kExport)) exports.push(function);
  }
  for (Function* function : module.functions) {
    if (is_linked_as(function, Linkage::kPrototype)) fill_prototype(module, function, exports.list());
  }
  if (module.entries.empty() && !exports.empty()) return make_library(module, exports.list());
  for (Function* function : exports) function->linkage = nullptr;
}

void check_library(Module& module) {
  const EntryPoint& entry = *module.entries[0];
  if (!entry.is_library) return;
  for_each_inst(entry.function->body, [&](const Inst* inst) {
    const Global* global = inst->op == Op::Store ? root_of(inst->operand(0))->as<Global>() : nullptr;
    if (global) module.context.diagnostics.report(global->loc, kNeedsEntry, global->name);
  });
}

}  // namespace refract::ir
