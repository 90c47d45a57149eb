#include "driver/inspector.h"

#include "driver/translation.h"
#include "ir/passes/optimize.h"
#include "ir/print.h"
#include "support/line_diff.h"

namespace refract {
namespace {

constexpr Error<1> kUnknownPass{"unknown-pass", "no pass is called '{}'"};

string_view text_to_compare(ir::Module& module) {
  Text text(module.arena);
  ir::print_with_lasting_numbers(module, text);
  return text.view();
}

}  // namespace

void Inspector::start(ir::Module& module) {
  properties_ = 0;
  text_before_ = {};
  inspect(module, "lowering");
}

void Inspector::before(const ir::Pass& pass, ir::Module& module) {
  if (request_.shows_changes && shows(pass.name)) text_before_ = text_to_compare(module);
}

void Inspector::after(const ir::Pass& pass, ir::Module& module) {
  properties_ |= pass.ensures;
  inspect(module, pass.name);
}

void Inspector::inspect(ir::Module& module, string_view step) {
  if (shows(step)) {
    dump_.format("{}// after {}\n", dump_.empty() ? "" : "\n", step);
    request_.shows_changes ? append_line_diff(arena_, dump_, text_before_, text_to_compare(module)) : ir::print(module, dump_);
  }
  if (request_.verifies_ir && !module.context.diagnostics.has_errors()) {
    ir::verify(module, format(arena_, "after {}", step), properties_);
  }
}

string_view list_passes(Arena& arena, const Request& request) {
  Text text(arena);
  for (const List<ir::Pass> passes : {ir::optimization_passes(request.options), passes_of(request.targets[0])}) {
    for (const ir::Pass& pass : passes) text.format("{:<28}{}\n", pass.name, pass.summary);
  }
  return text.view();
}

bool run_named_passes(ir::Module& module, List<string_view> names) {
  Vec<ir::Pass> chosen(module.arena);
  for (const string_view name : names) {
    const u32 count = chosen.size();
    for (const ir::Pass& pass : ir::general_passes()) {
      if (pass.name == name) chosen.push(pass);
    }
    if (chosen.size() > count) continue;
    report_unknown_pass(module.context.diagnostics, name, ir::general_passes(),
                        "a target's own pass needs those before it, so see it with --print-after");
  }
  return names.empty() || ir::run_passes(module, chosen.list());
}

void report_unknown_pass(Diagnostics& diagnostics, string_view name, List<ir::Pass> known, string_view advice) {
  Suggestion suggestion(name);
  for (const ir::Pass& pass : known) suggestion.consider(pass.name);
  Diagnostic& error = diagnostics.report({}, kUnknownPass, name);
  suggestion.best().empty() ? error.note({}, "{}", advice) : error.note({}, "did you mean '{}'?", suggestion.best());
}

}  // namespace refract
