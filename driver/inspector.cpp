#include "driver/inspector.h"

#include "driver/translation.h"
#include "ir/passes/optimize.h"
#include "ir/print.h"
#include "ir/read.h"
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
  passes_.push(pass);
  properties_ |= pass.ensures;
  inspect(module, pass.name);
}

void Inspector::inspect(ir::Module& module, string_view step) {
  stopwatch_.lap(step);
  if (shows(step)) {
    dump_.format("{}// after {}\n", dump_.empty() ? "" : "\n", step);
    request_.shows_changes ? append_line_diff(arena_, dump_, text_before_, text_to_compare(module))
                           : ir::print(module, dump_);
  }
  if (request_.verifies_ir && !module.context.diagnostics.has_errors()) {
    ir::verify(module, format(arena_, "after {}", step), properties_);
  }
}

string_view list_passes(Context& context, const Request& request) {
  // A target decides on its passes as it runs them, so it is watched at work on the least of shaders.
  Inspector inspector(context.arena, request);
  ir::Module module(context, request.options);
  module.observer = &inspector;
  if (ir::read(module, "function @main() { return }\nentry pixel @main", {}) && ir::optimize(module)) {
    translate(request.targets[0], [&](u32) { return &module; });
  }
  Text text(context.arena);
  for (const ir::Pass& pass : inspector.passes()) text.format("{:<28}{}\n", pass.name, pass.summary);
  return text.view();
}

List<ir::Pass> find_passes(Context& context, List<string_view> names) {
  Vec<ir::Pass> found(context.arena);
  for (const string_view name : names) {
    if (const ir::Pass* pass = ir::find_general_pass(name)) {
      found.push(*pass);
    } else {
      report_unknown_pass(context.diagnostics, name, ir::general_passes(),
                          "a target's own pass must be the only --pass of 'refract opt'");
    }
  }
  return found.list();
}

void report_unknown_pass(Diagnostics& diagnostics, string_view name, List<ir::Pass> known,
                         string_view advice) {
  Suggestion suggestion(name);
  for (const ir::Pass& pass : known) suggestion.consider(pass.name);
  Diagnostic& error = diagnostics.report({}, kUnknownPass, name);
  suggestion.best().empty() ? error.note({}, "{}", advice)
                            : error.note({}, "did you mean '{}'?", suggestion.best());
}

}  // namespace refract
