#include "driver/arguments.h"

#include <charconv>

#include "driver/emit_bindings.h"
#include "driver/paths.h"
#include "driver/response_files.h"
#include "driver/translation.h"
#include "ir/passes/optimize.h"

namespace refract {

namespace {

constexpr Error<1> kUnknownFlag{"unknown-flag", "unknown flag '{}'"};
constexpr Error<2> kMissingFlagValue{"missing-flag-value", "'{}' needs {}"};
constexpr Error<3> kBadFlagValue{"bad-flag-value", "'{}' takes {}, not '{}'"};
constexpr Error<> kNoInput{"no-input", "no input file"};
constexpr Error<2> kSeveralInputs{"several-inputs", "more than one input file: '{}' and '{}'"};
constexpr Error<1> kDiffInputs{"diff-inputs", "diff compares two files, not {}"};
constexpr Error<2> kUnpairedEntries{"unpaired-entries", "{} entry points (-E) for {} input files"};
constexpr Error<2> kUnpairedProfiles{"unpaired-profiles", "{} profiles (-T) for {} entry points (-E)"};
constexpr Error<1> kTargetNotBuilt{"target-not-built", "this build has no '{}' backend"};
constexpr Error<2> kFlagNeedsAnother{"flag-needs-another", "{} needs {}"};
constexpr Error<1> kTooManyVariants{"too-many-variants", "more than {} variants"};

constexpr u64 kMaxVariants = u64{1} << 20;

struct Flag;

/// The words still to read, and the lists that `Request::options` will point to.
struct Parser {
  Context& context;
  Request& request;
  List<string_view> words;
  Vec<string_view> inputs{context.arena};
  Vec<ir::RegisterShift> shifts{context.arena};
  Vec<ir::ArraySize> array_sizes{context.arena};
  Vec<ir::ImageFormat> image_formats{context.arena};
  Vec<string_view> layered_arrays{context.arena};
  Vec<string_view> shader_samplers{context.arena};

  size_t next = 0;
  const Flag* flag = nullptr;
  string_view attached;  // What is joined to the flag, until `value` takes it.
  bool is_flag_bad = false;
  string_view after_preprocess_flag;

  string_view value();
  void reject(string_view word, List<string_view> choices = {});
  u32 number(string_view word);
  u32 choice(List<string_view> choices);
  Assignment assignment();
};

struct Flag {
  string_view name;
  string_view operands;  // Empty if it takes none.
  void (*apply)(Parser&);
  string_view help;  // Empty leaves it out of --help.
};

string_view Parser::value() {
  if (attached.data()) {
    const string_view word = attached;
    attached = {};
    return word;
  }
  if (next < words.size()) return words[next++];
  if (!is_flag_bad) context.diagnostics.report({}, kMissingFlagValue, flag->name, flag->operands);
  is_flag_bad = true;
  return {};
}

void Parser::reject(string_view word, List<string_view> choices) {
  if (is_flag_bad) return;
  is_flag_bad = true;
  Suggestion suggestion(word);
  Text listed(context.arena);
  for (const string_view& option : choices) {
    suggestion.consider(option);
    listed << (listed.empty() ? "" : &option == &choices.back() ? " or " : ", ") << option;
  }
  Diagnostic& error = context.diagnostics.report({}, kBadFlagValue, flag->name,
                                                 choices.empty() ? flag->operands : listed.view(), word);
  if (!suggestion.best().empty()) error.note({}, "did you mean '{}'?", suggestion.best());
}

u32 Parser::number(string_view word) {
  u32 result = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), result);
  if (error != std::errc() || end != word.data() + word.size()) reject(word);
  return result;
}

u32 Parser::choice(List<string_view> choices) {
  const string_view word = value();
  for (u32 i = 0; i < choices.count(); ++i) {
    if (choices[i] == word) return i;
  }
  reject(word, choices);
  return 0;
}

Assignment Parser::assignment() {
  const string_view word = value();
  const size_t equals = word.find('=');
  if (equals != string_view::npos && equals > 0) return {word.substr(0, equals), word.substr(equals + 1)};
  reject(word);
  return {};
}

bool is_profile(string_view word) {
  constexpr string_view kStages[] = {"vs", "ps", "cs", "gs", "hs", "ds", "ms", "as", "lib"};
  const string_view stage = word.substr(0, word.find('_'));
  const string_view model = word.substr(stage.size());
  return contains(kStages, stage) && model.size() >= 4 && is_digit(model[1]) && model[2] == '_' &&
         (is_digit(model[3]) || model[3] == 'x');
}

void add_profile(Parser& p) {
  if (!is_profile(p.request.profiles.push(p.value()))) p.reject(p.request.profiles.back());
}

void add_target(Parser& p) {
  const auto target = static_cast<Target>(p.choice(kTargetNames));
  if (!contains(p.request.targets, target)) p.request.targets.push(target);
}

void set_version(Parser& p) {
  using enum HlslVersion;
  constexpr HlslVersion kVersions[] = {V2016, V2017, V2018, V2021, V202x};
  p.request.language.version = kVersions[p.choice({"2016", "2017", "2018", "2021", "202x"})];
}

void add_shift(Parser& p) {
  const u32 amount = p.number(p.value());
  const string_view space = p.value();
  p.shifts.push({.register_class = p.flag->name[string_view("-fvk-").size()],
                 .amount = amount,
                 .space = space == "all" ? 0 : p.number(space),
                 .is_for_all_spaces = space == "all"});
}

void subtract_draw_bases(Parser& p) { p.request.options.subtracts_draw_bases = true; }

void bind_globals(Parser& p) {
  p.request.options.has_globals_binding = true;
  p.request.options.globals_binding = p.number(p.value());
  p.request.options.globals_set = p.number(p.value());
}

void add_array_size(Parser& p) {
  const auto [name, length] = p.assignment();
  if (p.array_sizes.push({name, p.number(length)}).length == 0) p.reject(length);
}

void add_image_format(Parser& p) {
  const auto [name, texels] = p.assignment();
  p.image_formats.push({name, texels});
}

bool is_word(string_view text) {
  for (const char c : text) {
    if (!is_word_character(c)) return false;
  }
  return !text.empty();
}

void add_variant_axis(Parser& p) {
  auto [name, listed] = p.assignment();
  if (!is_word(name)) p.reject(name);
  Vec<string_view> values(p.context.arena);
  for (;; listed.remove_prefix(values.back().size() + 1)) {
    if (!is_word(values.push(listed.substr(0, listed.find(','))))) p.reject(values.back());
    if (values.back().size() == listed.size()) break;
  }
  p.request.variants.push({name, values.list()});
}

void add_bindings_path(Parser& p) {
  const string_view path = p.request.bindings_paths.push(p.value());
  if (!is_bindings_path(path)) p.reject(path, {"FILE.h", "FILE.ts", "FILE.js"});
}

void set_msl_version(Parser& p) {
  constexpr u8 kTenths[] = {24, 30, 31, 32, 40};
  p.request.options.msl_version = kTenths[p.choice({"2.4", "3.0", "3.1", "3.2", "4.0"})];
}

void set_preprocess(Parser& p) {
  p.request.action = Action::Preprocess;
  if (p.next < p.words.size()) p.after_preprocess_flag = p.words[p.next];
}

void set_dump(Parser& p) {
  p.attached = p.value();
  if (p.attached.starts_with("ir:")) {
    p.request.dumped_pass = p.attached.substr(3);
    p.attached = "ir";
  }
  constexpr Action kDumps[] = {Action::DumpTokens, Action::DumpAst,    Action::DumpChecked,
                               Action::DumpIr,     Action::DumpGraph,  Action::DumpTrace,
                               Action::Preprocess, Action::DumpChecked};
  p.request.action =
      kDumps[p.choice({"tokens", "ast", "checked", "ir", "cfg", "trace", "preprocessed", "typed-ast"})];
}

void set_diagnostic_format(Parser& p) {
  using enum DiagnosticFormat;
  constexpr DiagnosticFormat kFormats[] = {Text, Json, Msvc, Text};
  p.request.diagnostic_style.format = kFormats[p.choice({"text", "json", "msvc", "clang"})];
}

void set_color(Parser& p) {
  const u32 when = p.choice({"auto", "always", "never"});
  if (when != 0) p.request.diagnostic_style.has_color = when == 1;
}

void set_depfile(Parser& p) {
  p.request.writes_depfile = true;
  p.request.depfile_path = p.value();
}

template <ir::BufferLayout Layout>
void use_layout(Parser& p) {
  p.request.options.layout = Layout;
}

void ignore(Parser& p) {
  if (!p.flag->operands.empty()) p.value();
}

// clang-format off
constexpr Flag kFlags[] = {
    {"-T", "PROFILE", add_profile, "The stage, as in vs_6_0, ps_6_0 or cs_6_0"},
    {"-E", "NAME", [](Parser& p) { p.request.entries.push(p.value()); }, "An entry point (repeatable); default main, or with no -T every [shader] function"},
    {"--target", "TARGET", add_target, "wgsl, msl, glsl, glsl-es300, glsl-es310, glsl-330 or glsl-450 (repeatable)"},
    {"-Fo", "FILE", [](Parser& p) { p.request.output_path = p.value(); }, "Where to write the code; default standard output"},
    {"-Fh", "FILE", [](Parser& p) { p.request.header_path = p.value(); }, "Write the code as a byte array in a C header"},
    {"-Vn", "NAME", [](Parser& p) { p.request.header_variable = p.value(); }, "That array's name"},
    {"--reflect", "FILE", [](Parser& p) { p.request.reflection_path = p.value(); }, "Write bindings, layouts and stage variables as JSON"},
    {"--emit-bindings", "FILE", add_bindings_path, "Write structs, slots and code for a host: a .h, .ts or .js file (repeatable)"},
    {"-D", "NAME[=VALUE]", [](Parser& p) { p.request.defines.push(p.value()); }, "Define a macro"},
    {"-I", "FOLDER", [](Parser& p) { p.request.include_directories.push(p.value()); }, "Look for includes there"},
    {"-HV", "YEAR", set_version, "The language version: 2018, 2021 (default) or 202x"},
    {"-enable-16bit-types", "", [](Parser& p) { p.request.language.has_16bit_types = true; }, "Make half a 16-bit float, and add int16_t and its kin"},
    {"-Zpr", "", [](Parser& p) { p.request.language.is_row_major_default = true; }, "Pack matrices by rows"},
    {"-Zpc", "", [](Parser& p) { p.request.language.is_row_major_default = false; }, "Pack matrices by columns (default)"},
    {"-Od", "", [](Parser& p) { p.request.options.optimization = 0; }, "The same as -O0"},
    {"-O", "LEVEL", [](Parser& p) { p.request.options.optimization = static_cast<u8>(p.choice({"0", "1", "2", "3"})); }, "0 to 3; the default, 1, keeps the author's functions and names"},
    {"--minify", "", [](Parser& p) { p.request.options.minifies = true; }, "Shorten names and drop spaces, keeping the names that a host sees"},
    {"--name-map", "FILE", [](Parser& p) { p.request.name_map_path = p.value(); }, "Write what --minify calls each name, as JSON"},
    {"-Gis", "", [](Parser& p) { p.request.options.is_ieee_strict = true; }, "Keep floating-point arithmetic as written"},
    {"--layout", "d3d|vulkan", [](Parser& p) { p.request.options.layout = p.choice({"d3d", "vulkan"}) == 0 ? ir::BufferLayout::Direct3D : ir::BufferLayout::Vulkan; }, "How buffers are packed; default d3d"},
    {"-fvk-use-dx-layout", "", use_layout<ir::BufferLayout::Direct3D>, "The same as --layout d3d"},
    {"-fvk-use-gl-layout", "", use_layout<ir::BufferLayout::OpenGL>, "Pack buffers as std140 and std430"},
    {"-fvk-use-scalar-layout", "", use_layout<ir::BufferLayout::Scalar>, "Pack buffers with scalar alignment"},
    {"-fvk-b-shift", "AMOUNT SPACE", add_shift, "Move the b registers of a space, or of 'all'; likewise t, s and u"},
    {"-fvk-t-shift", "AMOUNT SPACE", add_shift},
    {"-fvk-s-shift", "AMOUNT SPACE", add_shift},
    {"-fvk-u-shift", "AMOUNT SPACE", add_shift},
    {"-fvk-bind-globals", "BINDING SET", bind_globals, "Where $Globals goes"},
    {"-fvk-invert-y", "", [](Parser& p) { p.request.options.inverts_y = true; }, "Negate the y of a vertex shader's SV_Position"},
    {"-fvk-support-nonzero-base-vertex", "", subtract_draw_bases, "Bind a buffer of the draw's bases, so that vertex and instance ids leave them out"},
    {"-fvk-support-nonzero-base-instance", "", subtract_draw_bases},
    {"--array-size", "NAME=LENGTH", add_array_size, "The length of an unbounded resource array"},
    {"--layered-array", "NAME", [](Parser& p) { p.layered_arrays.push(p.value()); }, "Bind an array of textures as the layers of one"},
    {"--shader-sampler", "NAME", [](Parser& p) { p.shader_samplers.push(p.value()); }, "Filter in the shader, for a sampler with a border or other settings that WebGPU lacks"},
    {"--keep-unused", "", [](Parser& p) { p.request.options.keeps_unused_resources = true; }, "Keep the resources that no entry point uses"},
    {"--image-format", "NAME=FORMAT", add_image_format, "The texel format of a storage texture or typed buffer"},
    {"--bounds", "checked|unchecked", [](Parser& p) { p.request.options.checks_bounds = p.choice({"checked", "unchecked"}) == 0; }, "Whether to guard out-of-range accesses; default checked"},
    {"--waves", "native|single", [](Parser& p) { p.request.options.has_single_lane_waves = p.choice({"native", "single"}) == 1; }, "Whether wave operations use subgroups or see a wave of one"},
    {"--loose-uniforms", "", [](Parser& p) { p.request.options.has_loose_uniforms = true; }, "In GLSL, make constant buffers plain uniforms instead of blocks"},
    {"--gl-surface", "either|canvas|texture", [](Parser& p) { p.request.options.gl_surface = static_cast<ir::GlSurface>(p.choice({"either", "canvas", "texture"})); }, "What OpenGL draws to, which decides which way up it draws"},
    {"--msl-version", "2.4|3.0|3.1|3.2|4.0", set_msl_version, "The Metal Shading Language version to write (default 2.4)"},
    {"-Zi", "", [](Parser& p) { p.request.options.has_line_directives = true; }, "In MSL, write #line directives that lead back to the HLSL"},
    {"--override", "NAME=VALUE", [](Parser& p) { p.request.overrides.push(p.assignment()); }, "Fix a specialization constant"},
    {"--variant", "NAME=WORD,...", add_variant_axis, "Compile once for each value of a macro (repeatable), with a manifest"},
    {"--guarded", "", [](Parser& p) { p.request.is_guarded = true; }, "Write the variants of a GLSL file as one #if ladder"},
    {"-P", "", set_preprocess, "Only preprocess"},
    {"-Fi", "FILE", [](Parser& p) { p.request.output_path = p.value(); }},
    {"-M", "", [](Parser& p) { p.request.action = Action::ListDependencies; }, "Only print the files that the input needs, as a Make rule"},
    {"-MD", "", [](Parser& p) { p.request.writes_depfile = true; }, "Also write that rule, beside the output"},
    {"-MF", "FILE", set_depfile, "Also write that rule, there"},
    {"--watch", "", [](Parser& p) { p.request.watches = true; }, "Compile again whenever one of those files changes"},
    {"-WX", "", [](Parser& p) { p.request.are_warnings_errors = true; }, "Make warnings errors"},
    {"-Werror", "", [](Parser& p) { p.request.are_warnings_errors = true; }},
    {"-Wno-", "CODE", [](Parser& p) { p.request.ignored_warnings.push(p.value()); }, "Leave out the warning with that code"},
    {"-no-warnings", "", [](Parser& p) { p.request.ignores_all_warnings = true; }, "Leave out all warnings"},
    {"--diagnostics", "text|json|msvc", set_diagnostic_format, "How to print errors and warnings"},
    {"-fdiagnostics-format", "clang|msvc", set_diagnostic_format},
    {"--color", "auto|always|never", set_color, "Whether to colour them"},
    {"--dump", "PHASE", set_dump, "Only print tokens, ast, checked, ir, ir:PASS, ir:all or cfg"},
    {"--print-after", "PASS", [](Parser& p) { p.request.action = Action::DumpIr; p.request.dumped_pass = p.value(); }, "The same as --dump ir:PASS"},
    {"--changes", "", [](Parser& p) { p.request.shows_changes = true; }, "Print only what that pass changed"},
    {"--pass", "PASS", [](Parser& p) { p.request.passes.push(p.value()); }, "Run a pass on the IR first (general passes are repeatable)"},
    {"--list-passes", "", [](Parser& p) { p.request.action = Action::ListPasses; }, "Print the target's passes, in order"},
    {"--input", "FILE", [](Parser& p) { p.request.run_input_path = p.value(); }, "For run: the buffers and arguments, as JSON"},
    {"--trace", "", [](Parser& p) { p.request.is_traced = true; }, "For run: print each assignment"},
    {"--check-passes", "", [](Parser& p) { p.request.checks_passes = true; }, "For run: run again after each of the target's passes, and compare"},
    {"--time-passes", "", [](Parser& p) { p.request.action = Action::TimePasses; }, "Only print how long each phase and pass takes"},
    {"--verify-ir", "", [](Parser& p) { p.request.verifies_ir = true; }, "Check the compiler's own work after each pass"},
    {"--version", "", [](Parser& p) { p.request.action = Action::Version; }, "Print the version"},
    {"--help", "", [](Parser& p) { p.request.action = Action::Help; }, "Print this"},
    {"-help", "", [](Parser& p) { p.request.action = Action::Help; }},
    {"-h", "", [](Parser& p) { p.request.action = Action::Help; }},
    {"-?", "", [](Parser& p) { p.request.action = Action::Help; }},

    // DXC's flags that cannot change these targets' output.
    {"-Fd", "FILE", ignore}, {"-encoding", "NAME", ignore}, {"-force-rootsig-ver", "PROFILE", ignore},
    {"-fspv-debug", "KIND", ignore}, {"-fspv-extension", "NAME", ignore}, {"-fspv-max-id", "NUMBER", ignore},
    {"-fspv-target-env", "NAME", ignore}, {"-rootsig-define", "MACRO", ignore}, {"-validator-version", "NUMBER", ignore},
    {"-Cc", "", ignore}, {"-Gec", "", ignore}, {"-Ges", "", ignore}, {"-Gfa", "", ignore}, {"-Gfp", "", ignore},
    {"-Lx", "", ignore}, {"-Ni", "", ignore}, {"-No", "", ignore}, {"-Qembed_debug", "", ignore},
    {"-Qsource_in_debug_module", "", ignore}, {"-Qstrip_debug", "", ignore}, {"-Qstrip_priv", "", ignore},
    {"-Qstrip_reflect", "", ignore}, {"-Qstrip_rootsignature", "", ignore}, {"-Vd", "", ignore},
    {"-Wall", "", ignore}, {"-Wconversion", "", ignore}, {"-Wextra", "", ignore},
    {"-Zs", "", ignore}, {"-Zsb", "", ignore}, {"-Zss", "", ignore}, {"-all-resources-bound", "", ignore},
    {"-all_resources_bound", "", ignore}, {"-disable-payload-qualifiers", "", ignore},
    {"-enable-payload-qualifiers", "", ignore}, {"-fdiagnostics-show-option", "", ignore},
    {"-fdisable-loc-tracking", "", ignore}, {"-ffinite-math-only", "", ignore}, {"-fno-finite-math-only", "", ignore},
    {"-fspv-flatten-resource-arrays", "", ignore}, {"-fspv-reduce-load-size", "", ignore},
    {"-fspv-reflect", "", ignore}, {"-fspv-use-legacy-buffer-matrix-order", "", ignore},
    {"-fspv-use-vulkan-memory-model", "", ignore}, {"-fvk-use-dx-position-w", "", ignore}, {"-nologo", "", ignore},
    {"-pack-optimized", "", ignore}, {"-pack-prefix-stable", "", ignore}, {"-res-may-alias", "", ignore},
    {"-spirv", "", ignore},
};
// clang-format on

/// DXC's short flags take their value attached (`-Tps_6_0`); the rest need `=` for that.
bool attaches_directly(const Flag& flag) { return flag.name.size() <= 3 || flag.name.ends_with('-'); }

/// `spelling` is without its first character. Sets `attached` if a value is joined to the flag.
const Flag* find_flag(string_view spelling, string_view& attached) {
  const Flag* joined = nullptr;
  for (const Flag& flag : kFlags) {
    if (!spelling.starts_with(flag.name.substr(1))) continue;
    const string_view rest = spelling.substr(flag.name.size() - 1);
    if (rest.empty()) {
      attached = {};
      return &flag;
    }
    if (flag.operands.empty() || !(attaches_directly(flag) || rest[0] == '=')) continue;
    joined = &flag;
    attached = attaches_directly(flag) ? rest : rest.substr(1);
  }
  return joined;
}

void report_unknown_flag(Context& context, string_view word) {
  const string_view name = word.substr(0, word.find('='));
  Suggestion suggestion(name);
  for (const Flag& flag : kFlags) suggestion.consider(flag.name);
  Diagnostic& error = context.diagnostics.report({}, kUnknownFlag, word);
  if (suggestion.best().empty()) {
    error.note({}, "--help lists the flags");
  } else {
    error.note({}, "did you mean '{}'?", suggestion.best());
  }
}

void parse_word(Parser& p) {
  const string_view word = p.words[p.next++];
  const bool has_dash = word.size() > 1 && word[0] == '-';
  // `/Zi` and `/DX=1` are flags, as on Windows, but `/Data/a.hlsl` is a path.
  const bool has_slash =
      word.starts_with('/') && word.substr(0, word.find('=')).find_first_of("/.", 1) == string_view::npos;
  p.flag = has_dash || has_slash ? find_flag(word.substr(1), p.attached) : nullptr;
  p.is_flag_bad = false;
  if (p.flag) {
    p.flag->apply(p);
  } else if (has_dash) {
    report_unknown_flag(p.context, word);
  } else {
    p.inputs.push(word);
  }
}

void choose_input(Parser& p) {
  // DXC's older form: `-P output input`.
  if (p.inputs.size() == 2 && contains(p.inputs, p.after_preprocess_flag) && p.request.output_path.empty()) {
    p.request.output_path = p.after_preprocess_flag;
    if (p.inputs[0] == p.after_preprocess_flag) p.inputs[0] = p.inputs[1];
    p.inputs.pop();
  }
  if (p.request.action == Action::ListPasses) return;
  if (p.inputs.empty()) {
    p.context.diagnostics.report({}, kNoInput)
        .note({}, "usage: refract [flags] FILE; --help lists the flags");
    return;
  }
  Request& request = p.request;
  const bool has_command =
      p.inputs.size() > 1 && contains(List<string_view>{"diff", "run", "opt"}, p.words[0]);
  const string_view command = has_command ? p.words[0] : "";
  const bool is_diff = command == "diff";
  if (is_diff) request.action = Action::Diff;
  if (command == "run") request.action = Action::Run;
  if (command == "opt" && request.action == Action::Compile) request.action = Action::DumpIr;
  request.inputs = p.inputs.list().subspan(has_command ? 1 : 0);
  request.reads_ir = command == "opt" || extension_of(request.inputs[0]) == ".ir";
  if (request.action == Action::DumpIr && request.dumped_pass.empty() && request.passes.size() == 1) {
    // A target's own pass needs those before it, so it is watched in its place among them.
    const bool is_general = ir::find_general_pass(request.passes[0]) != nullptr;
    if (request.shows_changes || !is_general) request.dumped_pass = request.passes[0];
    if (!is_general) request.passes.clear();
  }

  const u32 count = request.inputs.count();
  const u32 entry_count = max(request.entries.size(), request.profiles.size());
  if (is_diff) {
    if (count != 2) p.context.diagnostics.report({}, kDiffInputs, count);
  } else if (count > 1 && request.action < Action::DumpIr && request.action != Action::Compile &&
             request.action != Action::ListDependencies) {
    p.context.diagnostics.report({}, kSeveralInputs, p.inputs[0], p.inputs[1]);
  } else if (count > 1 && entry_count > count) {
    p.context.diagnostics.report({}, kUnpairedEntries, entry_count, count)
        .note({}, "give one -E for each file, or mark the entry points with [shader(...)] and give none");
  }
}

Target target_implied_by(string_view path) {
  const string_view extension = extension_of(path);
  if (contains(List<string_view>{".metal", ".msl"}, extension)) return Target::Msl;
  if (contains(List<string_view>{".glsl", ".vert", ".frag", ".comp"}, extension)) return Target::Glsl;
  return Target::Wgsl;
}

void check_variants(Diagnostics& diagnostics, const Request& request) {
  u64 count = 1;
  for (const VariantAxis& axis : request.variants) count = min(count * axis.values.size(), kMaxVariants + 1);
  if (count > kMaxVariants) diagnostics.report({}, kTooManyVariants, kMaxVariants);
  if (!request.variants.empty() && !request.has_output_file()) {
    diagnostics.report({}, kFlagNeedsAnother, "--variant", "-Fo, to name its files after");
  }
  for (const Target target : request.targets) {
    if (request.is_guarded && (request.variants.empty() || !is_glsl(target))) {
      diagnostics.report({}, kFlagNeedsAnother, "--guarded", "--variant, and only GLSL targets");
    }
  }
}

void complete(Parser& p) {
  Request& request = p.request;
  choose_input(p);
  const u32 entry_count = request.entries.empty() && request.action != Action::Diff ? request.inputs.count()
                                                                                    : request.entries.size();
  if (request.profiles.size() > 1 && (request.entries.empty() ? request.profiles.size() > entry_count
                                                              : request.profiles.size() != entry_count)) {
    p.context.diagnostics.report({}, kUnpairedProfiles, request.profiles.size(), request.entries.size())
        .note({}, "give one -T for all of them, or one for each");
  }
  if (request.targets.empty()) request.targets.push(target_implied_by(request.output_path));
  for (const Target target : request.targets) {
    if (!is_built_in(target)) p.context.diagnostics.report({}, kTargetNotBuilt, name_of(target));
  }
  if (!request.name_map_path.empty() && !request.options.minifies) {
    p.context.diagnostics.report({}, kFlagNeedsAnother, "--name-map", "--minify");
  }
  check_variants(p.context.diagnostics, request);
  request.options.shifts = p.shifts.list();
  request.options.array_sizes = p.array_sizes.list();
  request.options.layered_arrays = p.layered_arrays.list();
  request.options.shader_samplers = p.shader_samplers.list();
  request.options.image_formats = p.image_formats.list();
}

}  // namespace

bool parse_arguments(Context& context, List<string_view> arguments, FileSystem& files, Request& request) {
  Parser parser{context, request, expand_response_files(context, arguments, files)};
  while (parser.next < parser.words.size()) parse_word(parser);
  const bool needs_input = request.action != Action::Help && request.action != Action::Version;
  if (needs_input && !context.diagnostics.has_errors()) complete(parser);
  return !context.diagnostics.has_errors();
}

string_view help_text(Arena& arena) {
  Text text(arena);
  text << "Compiles HLSL to WGSL, GLSL or MSL.\n\n"
          "Usage: refract [flags] FILE...\n"
          "       refract run [flags] FILE --input DATA.json\n"
          "       refract opt [--pass PASS]... FILE.ir\n"
          "       refract diff [flags] OLD NEW\n"
          "       refract explain CODE\n\n"
          "A FILE of - is standard input or output, and @FILE reads more arguments.\n"
          "Exit status: 0 compiled, 1 the shader has errors, 2 usage or I/O.\n\n"
          "Options:\n";
  for (const Flag& flag : kFlags) {
    if (flag.help.empty()) continue;
    const string_view gap = flag.operands.empty() || flag.name.ends_with('-') ? "" : " ";
    text.format("  {:<30}  {}\n", format(arena, "{}{}{}", flag.name, gap, flag.operands), flag.help);
  }
  return text.view();
}

}  // namespace refract
