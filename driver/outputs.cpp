#include "driver/outputs.h"

#include "driver/paths.h"

namespace refract {

namespace {

constexpr Error<1> kNoMakeSpelling{"no-make-spelling", "a Make rule cannot name '{}'"};

/// What tells one piece of code from the others of its compile, as in `.VSMain.glsl-330`.
string_view distinction(Arena& arena, List<Translation> all, const Translation& translation,
                        const Code& code) {
  u32 glsl_versions = 0;
  for (const Translation& each : all) glsl_versions += is_glsl(each.target) ? 1 : 0;
  Text text(arena);
  if (translation.code.size() > 1) text << '.' << code.entry;
  if (is_glsl(translation.target) && glsl_versions > 1) text << '.' << name_of(translation.target);
  return text.view();
}

string_view usual_extension(Target target) {
  return is_glsl(target) ? ".glsl" : target == Target::Msl ? ".metal" : ".wgsl";
}

/// Escapes what both Make and Ninja let one escape. Make would run what follows a `;`, a `!=` or a line's
/// end.
void append_make_path(Context& context, Text& rule, string_view path) {
  if (path.find_first_of(";\r\n") != string_view::npos || path.find("!=") != string_view::npos ||
      path.ends_with('\\'))
    context.diagnostics.report({}, kNoMakeSpelling, path);
  size_t backslashes = 0;
  for (size_t i = 0; i < path.size(); ++i) {
    const char c = path[i];
    const bool ends_drive = c == ':' && i == 1 && path.find_first_of("/\\") == 2;
    if (contains(string_view(" \t#:|"), c) && !ends_drive)
      rule << path.substr(i - backslashes, backslashes) << '\\';
    if (c == '$') rule << '$';
    rule << c;
    backslashes = c == '\\' ? backslashes + 1 : 0;
  }
}

}  // namespace

void append_byte_array(Text& header, string_view name, string_view bytes) {
  constexpr size_t kBytesPerLine = 16;
  header << "const unsigned char " << (name.empty() || is_digit(name[0]) ? "_" : "");
  for (const char c : name) header << (is_word_character(c) ? c : '_');
  header << "[] = {";
  for (size_t i = 0; i < bytes.size(); ++i) {
    header << (i % kBytesPerLine == 0 ? "\n    " : " ") << static_cast<u8>(bytes[i]) << ',';
  }
  header << "\n};\n";
}

void add_code_outputs(const Request& request, List<Translation> translations, Vec<Output>& outputs) {
  Arena& arena = outputs.arena();
  const bool has_several = translations.size() > 1 || translations[0].code.size() > 1;
  const bool is_printed = !request.has_output_file();
  const bool is_only_in_header = request.output_path.empty() && !request.header_path.empty();
  const string_view variable =
      !request.header_variable.empty()
          ? request.header_variable
          : format(arena, "g_{}", request.entries.size() == 1 ? request.entries[0] : "main");

  Text header(arena);
  for (const Translation& translation : translations) {
    for (const Code& code : translation.code) {
      string_view suffix;
      string_view path = is_printed ? kStandardStream : request.output_path;
      if (has_several) {
        suffix = format(arena, "{}{}", distinction(arena, translations, translation, code),
                        usual_extension(translation.target));
        if (!is_printed) path = format(arena, "{}{}", without_extension(path), suffix);
      }
      if (!request.header_path.empty())
        append_byte_array(header, format(arena, "{}{}", variable, suffix), code.text);
      if (is_only_in_header) continue;
      outputs.push({REFRACT_OUTPUT_CODE, path, code.text, name_of(translation.target), code.entry.text()});
    }
  }
  if (!request.header_path.empty()) outputs.push({REFRACT_OUTPUT_OTHER, request.header_path, header.view()});
}

Output name_map(Arena& arena, const Request& request, List<Translation> translations) {
  Text text(arena);
  Json json(text);
  json.begin_array();
  for (const Translation& translation : translations) {
    for (const Code& code : translation.code) {
      json.begin_object().field("target", name_of(translation.target));
      if (code.entry) json.field("entry", code.entry);
      json.key("names").begin_object();
      for (const auto& [plain, shortened] : code.short_names) json.field(plain, shortened);
      json.end().end();
    }
  }
  json.end();
  return {REFRACT_OUTPUT_OTHER, request.name_map_path, text.view()};
}

Output make_rule(Context& context, const Request& request, List<Output> outputs,
                 List<string_view> dependencies) {
  Arena& arena = context.arena;
  Text rule(arena);
  for (const Output& output : outputs) {
    if (output.path == kStandardStream) continue;
    if (!request.variants.empty() && output.kind != REFRACT_OUTPUT_MANIFEST) continue;
    if (!rule.empty()) rule << ' ';
    append_make_path(context, rule, output.path);
  }
  if (rule.empty())
    append_make_path(context, rule, request.output_path.empty() ? request.inputs[0] : request.output_path);
  rule << ':';
  for (const string_view path : dependencies) append_make_path(context, rule << " \\\n  ", path);
  rule << '\n';

  string_view path = request.action == Action::ListDependencies && !request.writes_depfile
                         ? kStandardStream
                         : request.depfile_path;
  if (path.empty()) {
    path = format(arena, "{}.d",
                  without_extension(request.has_output_file() ? request.output_path : request.inputs[0]));
  }
  return {REFRACT_OUTPUT_DEPFILE, path, rule.view()};
}

}  // namespace refract
