#pragma once

#include "driver/target.h"
#include "frontend/language.h"
#include "ir/options.h"
#include "support/render_diagnostics.h"

namespace refract {

inline constexpr string_view kStandardStream = "-";

enum class Action : u8 {
  Compile,
  Diff,
  Preprocess,
  ListDependencies,
  DumpTokens,
  DumpAst,
  DumpChecked,
  DumpIr,
  DumpGraph,
  Run,
  ListPasses,
  DumpTrace,
  TimePasses,
  Help,
  Version,
};

struct Assignment {
  string_view name;
  string_view value;
};

/// One `--variant NAME=a,b`.
struct VariantAxis {
  string_view name;
  List<string_view> values;
};

/// What the arguments ask for. An empty output path is standard output, or no file.
struct Request {
  explicit Request(Arena& arena)
      : passes(arena),
        profiles(arena),
        entries(arena),
        defines(arena),
        include_directories(arena),
        variants(arena),
        targets(arena),
        overrides(arena),
        bindings_paths(arena),
        ignored_warnings(arena) {}

  Action action = Action::Compile;
  /// For `DumpIr`: a pass's name, `all`, or empty for the IR as it is lowered.
  string_view dumped_pass;
  bool shows_changes = false;
  bool reads_ir = false;
  Vec<string_view> passes;  // From `--pass`.

  string_view run_input_path;
  bool is_traced = false;
  bool checks_passes = false;

  List<string_view> inputs;
  Vec<string_view> profiles;  // None, one, or one for each of `entries`.
  Vec<string_view> entries;
  Vec<string_view> defines;
  Vec<string_view> include_directories;
  Language language;
  Vec<VariantAxis> variants;
  bool is_guarded = false;

  Vec<Target> targets;
  ir::Options options;
  Vec<Assignment> overrides;
  bool verifies_ir = false;

  string_view output_path;
  string_view reflection_path;
  Vec<string_view> bindings_paths;
  string_view name_map_path;
  string_view header_path;
  string_view header_variable;
  string_view depfile_path;
  bool writes_depfile = false;

  DiagnosticStyle diagnostic_style;
  Vec<string_view> ignored_warnings;
  bool ignores_all_warnings = false;
  bool are_warnings_errors = false;
  bool watches = false;

  bool has_output_file() const { return !output_path.empty() && output_path != kStandardStream; }
};

}  // namespace refract
