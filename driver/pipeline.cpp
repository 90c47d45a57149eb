#include "driver/pipeline.h"

#include "driver/arguments.h"
#include "driver/diff.h"
#include "driver/emit_bindings.h"
#include "driver/files.h"
#include "driver/inspector.h"
#include "driver/pin_overrides.h"
#include "driver/reflection.h"
#include "driver/run.h"
#include "driver/trace.h"
#include "driver/units.h"
#include "frontend/frontend.h"
#include "ir/graphviz.h"
#include "ir/passes/optimize.h"
#include "ir/print.h"
#include "sema/sema.h"

namespace refract {

namespace {

constexpr Error<1> kOverBudget{"shader-too-large", "compiling this takes more than {} MiB of memory"};

/// For each target. It bounds what no other limit does, such as many instances of a long template.
constexpr size_t kBudgetMiB = 384;

class Pipeline {
 public:
  Pipeline(Context& context, Sources& sources, FileSystem& files, const Request& request,
           List<string_view> defines)
      : context_(context), sources_(sources), files_(files), request_(request), defines_(defines) {}

  Outcome run() {
    if (request_.action == Action::Help) return printing(help_text(arena_));
    if (request_.action == Action::Version) return printing("refract " REFRACT_VERSION "\n");
    if (request_.action == Action::ListPasses) return printing(list_passes(context_, request_));
    const std::span<Unit> units = units_of(arena_, request_);
    for (Unit& unit : units) {
      const FileContents file = read_or_report(context_, files_, unit.path);
      if (file.status != FileContents::Status::Found) return {REFRACT_USAGE_ERROR};
      FrontendInput input = frontend_input(unit, file);
      if (request_.reads_ir) {
        unit.ir_text = file.text;
        unit.ir_start = sources_.add_file(input.path, file.text);
        // An empty program still gives passes their library.
        input.text = "";
      }
      unit.program = run_front_end(input);
    }
    if (units[0].program && !has_errors()) run_back_end(units);
    if (has_errors()) return {is_usage_error_ ? REFRACT_USAGE_ERROR : REFRACT_SHADER_ERROR};
    return {REFRACT_OK, outputs_.list()};
  }

 private:
  bool has_errors() const { return context_.diagnostics.has_errors(); }

  std::nullptr_t add_text(string_view text) {
    outputs_.push(
        {.path = request_.output_path.empty() ? kStandardStream : request_.output_path, .text = text});
    return nullptr;
  }

  Outcome printing(string_view text) {
    outputs_.push({.path = kStandardStream, .text = text});
    return {REFRACT_OK, outputs_.list()};
  }

  FrontendInput frontend_input(const Unit& unit, const FileContents& file) const {
    return {.path = unit.path == kStandardStream ? "<stdin>" : unit.path,
            .text = file.text,
            .is_terminated = file.is_terminated,
            .language = request_.language,
            .profile = unit.profile,
            .defines = defines_,
            .include_directories = request_.include_directories.list(),
            .files = &files_};
  }

  /// Null after an error, or if the action needs no more than this.
  sema::Program* run_front_end(const FrontendInput& input) {
    const Action action = request_.action;
    if (action == Action::Preprocess) return add_text(preprocess(context_, sources_, input));
    if (action == Action::DumpTokens) return add_text(dump_tokens(context_, sources_, input));
    if (action == Action::ListDependencies) {
      preprocess(context_, sources_, input);
      return nullptr;
    }

    const ast::Unit* unit = parse(context_, sources_, input);
    inspector_.stopwatch().lap("parsing");
    if (!unit) return nullptr;
    if (action == Action::DumpAst) return add_text(dump_ast(arena_, sources_, *unit));

    sema::Program* program = sema::check(context_, *unit, request_.language);
    inspector_.stopwatch().lap("checking");
    if (!program || action != Action::DumpChecked) return program;
    Text text(arena_);
    sema::dump(*program, text);
    return add_text(text.view());
  }

  void run_back_end(List<Unit> units) {
    if (request_.action == Action::DumpIr || request_.action == Action::DumpGraph) return dump_ir(units);
    if (request_.action == Action::Run) return interpret(units);
    if (request_.action == Action::DumpTrace) {
      add_text(trace(sources_, units[0].path, request_.targets[0],
                     [&](u32 only_entry) { return lower_as_written(units, request_.options, only_entry); }));
      return;
    }
    request_.action == Action::Diff ? compare(units) : compile(units);
  }

  /// Null after an error.
  ir::Module* lower(List<Unit> units, const ir::Options& options, u32 only_entry = ir::kUnset) {
    ir::Module* module = lower_as_written(units, options, only_entry);
    return module && ir::optimize(*module) ? module : nullptr;
  }

  Translation translate_to(Target target, List<Unit> units) {
    return translate(target, [&](u32 only_entry) { return lower(units, request_.options, only_entry); });
  }

  ir::Module* lower_as_written(List<Unit> units, const ir::Options& options, u32 only_entry) {
    auto* module = arena_.make<ir::Module>(context_, options);
    module->only_entry = only_entry;
    if (!lower_units(units, sources_, *module)) return nullptr;
    pin_overrides(*module, request_.overrides.list());
    module->sources = &sources_;
    module->observer = &inspector_;
    inspector_.start(*module);
    const List<ir::Pass> named = find_passes(context_, request_.passes.list());
    is_usage_error_ = named.count() < request_.passes.size();
    return !has_errors() && (named.empty() || ir::run_passes(*module, named)) ? module : nullptr;
  }

  void dump_ir(List<Unit> units) {
    if (request_.dumped_pass.empty()) {
      Text text(arena_);
      ir::Module* module = lower(units, request_.options);
      if (module)
        request_.action == Action::DumpGraph ? ir::print_graphviz(*module, text) : ir::print(*module, text);
      add_text(text.view());
      return;
    }
    // Passes that are asked for by name take the place of the target's.
    if (request_.passes.empty()) {
      translate_to(request_.targets[0], units);
    } else {
      lower(units, request_.options);
    }
    if (!has_errors() && inspector_.dump().empty()) {
      is_usage_error_ = true;
      report_unknown_pass(context_.diagnostics, request_.dumped_pass, inspector_.passes(),
                          "--list-passes lists them");
    }
    add_text(inspector_.dump());
  }

  void interpret(List<Unit> units) {
    FileContents file{FileContents::Status::Found, "{}"};
    if (!request_.run_input_path.empty()) file = read_or_report(context_, files_, request_.run_input_path);
    is_usage_error_ = has_errors();
    const JsonValue* input =
        has_errors() ? nullptr
                     : read_json(context_, file.text, sources_.add_file(request_.run_input_path, file.text));
    const auto lowering = [&](u32 only_entry) {
      return request_.checks_passes ? lower_as_written(units, request_.options, only_entry)
                                    : lower(units, request_.options, only_entry);
    };
    if (input) add_text(run_shader(request_, sources_, *input, lowering));
  }

  /// False after an error.
  bool translate_all(List<Unit> units, Vec<Translation>& translations, Vec<Reflector*>& reflectors) {
    for (const Target target : request_.targets) {
      translations.push(translate_to(target, units));
      inspector_.stopwatch().lap("printing");
      if (has_errors()) return false;
      for (const Code& code : translations.back().code) reflectors.push(code.reflector);
    }
    return true;
  }

  void compare(List<Unit> units) {
    ir::Options& folding = *arena_.make<ir::Options>(request_.options);
    folding.optimization = 2;
    Compared sides[2];
    for (u32 i = 0; i < 2; ++i) {
      Vec<Translation> translations(arena_);
      Vec<Reflector*> reflectors(arena_);
      if (!translate_all({units[i]}, translations, reflectors)) return;
      sides[i] = {Interface::of(arena_, reflectors.list()), lower({units[i]}, folding)};
      if (!sides[i].module) return;
    }
    add_text(diff(arena_, sides[0], sides[1]));
  }

  void compile(List<Unit> units) {
    Vec<Translation> translations(arena_);
    Vec<Reflector*> reflectors(arena_);
    if (!translate_all(units, translations, reflectors)) return;
    if (request_.action == Action::TimePasses) {
      printing(inspector_.stopwatch().report());
      return;
    }
    add_code_outputs(request_, translations.list(), outputs_);
    if (!request_.reflection_path.empty()) {
      Text json(arena_);
      Json writer(json);
      write_reflection(arena_, reflectors.list(), writer);
      outputs_.push({REFRACT_OUTPUT_REFLECTION, request_.reflection_path, json.view()});
    }
    if (!request_.name_map_path.empty()) outputs_.push(name_map(arena_, request_, translations.list()));
    for (const string_view path : request_.bindings_paths) {
      const HostProgram program = HostProgram::of(context_, path, translations.list(), reflectors.list());
      outputs_.push({REFRACT_OUTPUT_BINDINGS, path, emit_bindings(program, path)});
    }
  }

  Context& context_;
  Sources& sources_;
  FileSystem& files_;
  const Request& request_;
  List<string_view> defines_;
  Arena& arena_ = context_.arena;
  Inspector inspector_{arena_, request_};
  Vec<Output> outputs_{arena_};
  bool is_usage_error_ = false;
};

}  // namespace

Outcome run_pipeline(Context& context, Sources& sources, FileSystem& files, const Request& request,
                     List<string_view> defines) {
  if (request.are_warnings_errors) context.diagnostics.treat_warnings_as_errors();
  if (request.ignores_all_warnings) context.diagnostics.ignore_warnings();
  for (const string_view code : request.ignored_warnings) context.diagnostics.ignore_warning(code);
  Outcome outcome{REFRACT_SHADER_ERROR};
  const auto run = [&] { outcome = Pipeline(context, sources, files, request, defines).run(); };
  // The interpreter's memory is that of the buffers which it is given.
  const size_t budget =
      request.action == Action::Run ? SIZE_MAX : max(request.targets.size(), 1U) * (kBudgetMiB << 20);
  const Arena::Ending ending = context.arena.run_within(budget, run);
  if (ending == Arena::Ending::OutOfMemory) context.arena.exhausted();
  if (ending == Arena::Ending::OverBudget)
    context.diagnostics.report(context.latest_loc, kOverBudget, budget >> 20);
  return outcome;
}

}  // namespace refract
