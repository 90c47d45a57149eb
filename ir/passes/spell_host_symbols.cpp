#include "ir/passes/spell_host_symbols.h"

#include "ir/bindings.h"
#include "ir/builder.h"

namespace refract::ir {
namespace {

constexpr Error<2> kNoSpelling{"no-spelling", "'{}' has no spelling for {}"};
constexpr Error<1> kHostVariableWritten{"host-variable-written", "'{}' is the host's, and can only be read"};

bool is_hosts(const Linkage* linkage) { return linkage && linkage->kind >= Linkage::kHost; }

class Speller {
 public:
  Speller(Module& module, string_view target) : module_(module), target_(target) {}

  void run() {
    for (EntryPoint* entry : module_.entries) list_requirements(*entry);
    for (const Function* function : module_.functions) {
      if (is_hosts(function->linkage)) replace_calls(function);
    }
    for (Global* global : module_.globals) {
      if (is_hosts(global->linkage)) replace_loads(global, global);
    }
  }

 private:
  /// Empty if there is none.
  string_view spelling_of(const Value* symbol, const Linkage& linkage) const {
    string_view general;
    for (const Spelling& spelling : linkage.spellings) {
      if (spelling.target == target_) return spelling.text;
      if (spelling.target.empty()) general = spelling.text.empty() ? symbol->name.text() : spelling.text;
    }
    return general;
  }

  const Native& native_for(const Inst* use, const Value* symbol, const Linkage& linkage, u8 effects) const {
    string_view text = spelling_of(symbol, linkage);
    if (text.empty()) {
      module_.context.diagnostics.report(use->loc, kNoSpelling, symbol->name, target_)
          .note(symbol->loc, "it is declared here");
    }
    module_.host_text.push(text);
    const bool is_raw = linkage.kind == Linkage::kRaw;
    if (is_raw && text.ends_with(';')) text.remove_suffix(1);
    if (is_raw && !symbol->type->is(TypeKind::Void)) text = format(module_.arena, "({})", text);
    return *module_.arena.make<Native>(
        Native{.spelling = text, .effects = effects, .is_whole = is_raw || symbol->as<Global>()});
  }

  void list_requirements(EntryPoint& entry) const {
    Vec<Requirement> requirements(module_.arena);
    const auto add = [&](const Value* symbol, const Linkage* linkage) {
      if (linkage && linkage->kind == Linkage::kHost)
        requirements.push({symbol, spelling_of(symbol, *linkage)});
    };
    for (const Global* global : globals_of(module_, entry)) add(global, global->linkage);
    for (const Function* function : callees_first(module_, {entry.function}))
      add(function, function->linkage);
    entry.requirements = requirements.list();
  }

  void replace_calls(const Function* function) const {
    while (function->is_used()) {
      Inst* call = function->first_use->user;
      Vec<Value*> arguments(module_.arena);
      for (u32 i = 1; i < call->operand_count(); ++i) arguments.push(call->operand(i));
      const Native& native = native_for(call, function, *function->linkage, kReads | kWrites | kConvergent);
      call->replace_with(Builder(module_, call).native(native, call->type, arguments.list()));
    }
  }

  Value* read(Builder& builder, const Inst* load, Value* pointer) const {
    if (const Inst* access = pointer->as(Op::Access)) {
      return builder.index(read(builder, load, access->operand(0)), access->operand(1));
    }
    // A host's function may change it.
    return builder.native(native_for(load, pointer, *pointer->as<Global>()->linkage, kReads),
                          pointer->type->element, {});
  }

  void replace_loads(const Global* global, const Value* pointer) const {
    for (const Use* use : pointer->uses()) {
      Inst* user = use->user;
      Builder builder(module_, user);
      if (user->op == Op::Access) {
        replace_loads(global, user);
      } else if (user->op == Op::Load) {
        user->replace_with(read(builder, user, user->operand(0)));
      } else {
        module_.context.diagnostics.report(user->loc, kHostVariableWritten, global->name);
      }
    }
  }

  Module& module_;
  string_view target_;
};

}  // namespace

void spell_host_symbols(Module& module, string_view target) {
  bool has_any = false;
  for (const Function* function : module.functions) has_any |= is_hosts(function->linkage);
  for (const Global* global : module.globals) has_any |= is_hosts(global->linkage);
  if (has_any) Speller(module, target).run();
}

}  // namespace refract::ir
