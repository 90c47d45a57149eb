#include "driver/pipeline.h"

#include "driver/arguments.h"
#include "driver/files.h"
#include "driver/pin_overrides.h"
#include "driver/reflection.h"
#include "frontend/frontend.h"
#include "ir/passes/pass_list.h"
#include "ir/print.h"
#include "sema/sema.h"

namespace refract {

namespace {

constexpr Error<1> kUnknownPass{"unknown-pass", "no pass is called '{}'"};

/// Carries out `--dump ir:PASS` and `--verify-ir`.
class Inspector final : public ir::PassObserver {
 public:
  Inspector(Arena& arena, const Request& request) : request_(request), dump_(arena), passes_(arena) {}

  void start(ir::Module& module) {
    properties_ = 0;
    inspect(module, "lowering");
  }

  void after(const ir::Pass& pass, ir::Module& module) override {
    properties_ |= pass.ensures;
    inspect(module, pass.name);
  }

  string_view dump() const { return dump_.view(); }
  string_view passes() const { return passes_.view(); }

 private:
  void inspect(ir::Module& module, string_view step) {
    passes_ << ' ' << step;
    if (request_.dumped_pass == step || request_.dumped_pass == "all") {
      ir::print(module, dump_.format("{}// after {}\n", dump_.empty() ? "" : "\n", step));
    }
    if (request_.verifies_ir && !module.context.diagnostics.has_errors()) {
      ir::verify(module, format(module.arena, "after {}", step), properties_);
    }
  }

  const Request& request_;
  Text dump_;
  Text passes_;
  u32 properties_ = 0;
};

class Pipeline {
 public:
  Pipeline(Context& context, Sources& sources, FileSystem& files, const Request& request,
           List<string_view> defines)
      : context_(context), sources_(sources), files_(files), request_(request), defines_(defines) {}

  Outcome run() {
    if (request_.action == Action::Help) return printing(help_text(arena_));
    if (request_.action == Action::Version) return printing("refract " REFRACT_VERSION "\n");
    const FileContents file = read_or_report(context_, files_, request_.input);
    if (file.status != FileContents::Status::Found) return {REFRACT_USAGE_ERROR};

    run_phases(frontend_input(file));
    if (has_errors()) return {is_usage_error_ ? REFRACT_USAGE_ERROR : REFRACT_SHADER_ERROR};
    return {REFRACT_OK, outputs_.list()};
  }

 private:
  bool has_errors() const { return context_.diagnostics.has_errors(); }

  void add_text(string_view text) {
    outputs_.push(
        {.path = request_.output_path.empty() ? kStandardStream : request_.output_path, .text = text});
  }

  Outcome printing(string_view text) {
    outputs_.push({.path = kStandardStream, .text = text});
    return {REFRACT_OK, outputs_.list()};
  }

  FrontendInput frontend_input(const FileContents& file) const {
    return {.path = request_.input == kStandardStream ? "<stdin>" : request_.input,
            .text = file.text,
            .is_terminated = file.is_terminated,
            .language = request_.language,
            .profile = request_.profiles.size() == 1 ? request_.profiles[0] : "",
            .defines = defines_,
            .include_directories = request_.include_directories.list(),
            .files = &files_};
  }

  void run_phases(const FrontendInput& input) {
    const Action action = request_.action;
    if (action == Action::Preprocess) return add_text(preprocess(context_, sources_, input));
    if (action == Action::DumpTokens) return add_text(dump_tokens(context_, sources_, input));
    if (action == Action::ListDependencies) {
      preprocess(context_, sources_, input);
      return;
    }

    const ast::Unit* unit = parse(context_, sources_, input);
    if (!unit) return;
    if (action == Action::DumpAst) return add_text(dump_ast(arena_, sources_, *unit));

    sema::Program* program = sema::check(context_, *unit, request_.language);
    if (!program) return;
    if (action == Action::DumpChecked) {
      Text text(arena_);
      sema::dump(*program, text);
      return add_text(text.view());
    }
    if (action == Action::DumpIr) return dump_ir(*program);
    compile(*program);
  }

  List<sema::EntryRequest> entry_requests() const {
    Vec<sema::EntryRequest> entries(arena_);
    for (u32 i = 0; i < max(request_.entries.size(), 1U); ++i) {
      const Vec<string_view>& profiles = request_.profiles;
      const string_view profile = profiles.empty() ? "" : profiles[min(i, profiles.size() - 1)];
      const string_view stage = profile.substr(0, profile.find('_'));
      const string_view unnamed = stage.empty() || stage == "lib" ? "" : "main";
      entries.push({request_.entries.empty() ? unnamed : request_.entries[i], stage});
    }
    return entries.list();
  }

  /// Null after an error.
  ir::Module* lower(sema::Program& program) {
    auto* module = arena_.make<ir::Module>(context_, request_.options);
    if (!sema::lower(program, entry_requests(), sources_, *module)) return nullptr;
    pin_overrides(*module, request_.overrides.list());
    module->observer = &inspector_;
    inspector_.start(*module);
    return has_errors() ? nullptr : module;
  }

  void dump_ir(sema::Program& program) {
    if (request_.dumped_pass.empty()) {
      Text text(arena_);
      if (ir::Module* module = lower(program)) ir::print(*module, text);
      return add_text(text.view());
    }
    translate(request_.targets[0], [&] { return lower(program); });
    if (!has_errors() && inspector_.dump().empty()) {
      is_usage_error_ = true;
      context_.diagnostics.report({}, kUnknownPass, request_.dumped_pass)
          .note({}, "the passes are:{}", inspector_.passes());
    }
    add_text(inspector_.dump());
  }

  void compile(sema::Program& program) {
    Vec<Translation> translations(arena_);
    Vec<Reflector*> reflectors(arena_);
    for (const Target target : request_.targets) {
      translations.push(translate(target, [&] { return lower(program); }));
      if (has_errors()) return;
      for (const Code& code : translations.back().code) reflectors.push(code.reflector);
    }
    add_code_outputs(request_, translations.list(), outputs_);
    if (!request_.reflection_path.empty()) {
      Text json(arena_);
      write_reflection(arena_, reflectors.list(), json);
      outputs_.push({REFRACT_OUTPUT_REFLECTION, request_.reflection_path, json.view()});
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
  return Pipeline(context, sources, files, request, defines).run();
}

}  // namespace refract
