#include "frontend/predefined.h"

namespace refract::frontend {

namespace {

constexpr string_view kAlwaysDefined = R"(#define __REFRACT__ 1
#define __hlsl_dx_compiler 1
#define __DXC_VERSION_MAJOR 1
#define __DXC_VERSION_MINOR 8
#define __DXC_VERSION_RELEASE 2505
#define __DXC_VERSION_COMMITS 0
#define __has_attribute(x) 0
#define __has_builtin(x) 0
#define __has_extension(x) 0
#define __has_feature(x) 0
)";

struct Stage {
  string_view prefix;
  string_view name;
  string_view number;
};

constexpr Stage kStages[] = {
    {"lib", "LIBRARY", "6"}, {"ps", "PIXEL", "0"}, {"vs", "VERTEX", "1"},
    {"gs", "GEOMETRY", "2"}, {"hs", "HULL", "3"},  {"ds", "DOMAIN", "4"},
    {"cs", "COMPUTE", "5"},  {"ms", "MESH", "13"}, {"as", "AMPLIFICATION", "14"},
};

string_view take_field(string_view& text, char separator) {
  const string_view field = text.substr(0, text.find(separator));
  text.remove_prefix(min(field.size() + 1, text.size()));
  return field;
}

void define_target(Text& out, string_view profile) {
  const string_view prefix = take_field(profile, '_');
  string_view major = take_field(profile, '_');
  string_view minor = take_field(profile, '_');
  if (major.empty() || minor.empty() || !is_digit(minor[0])) {
    major = "6";
    minor = "8";
  } else if (major < "6") {  // DXC promotes the models before 6.0.
    major = "6";
    minor = "0";
  }

  const Stage* target = &kStages[0];
  for (const Stage& stage : kStages) {
    out << "#define __SHADER_STAGE_" << stage.name << ' ' << stage.number << '\n';
    if (stage.prefix == prefix) target = &stage;
  }
  out << "#define __SHADER_TARGET_STAGE " << target->number << '\n';
  out << "#define __SHADER_TARGET_MAJOR " << major << '\n';
  out << "#define __SHADER_TARGET_MINOR " << minor << '\n';
}

}  // namespace

string_view predefined_macros(Arena& arena, const FrontendInput& input) {
  Text out(arena);
  out.reserve(1024);
  out << kAlwaysDefined << "#define __HLSL_VERSION " << static_cast<u32>(input.language.version) << '\n';
  if (input.language.has_16bit_types) out << "#define __HLSL_ENABLE_16_BIT 1\n";
  define_target(out, input.profile);

  for (string_view define : input.defines) {
    define = define.substr(0, define.find_first_of("\r\n"));
    const bool has_value = contains(define, '=');
    // Each is a file of its own, so that a diagnostic names the flag.
    size_t name_length = 0;
    while (name_length < define.size() && is_word_character(define[name_length])) ++name_length;
    out << "#line 1 \"<command line: -D " << define.substr(0, name_length) << ">\"\n";
    out << "#define " << take_field(define, '=') << ' ';
    out << (has_value ? define : "1") << (define.ends_with('\\') ? "\n\n" : "\n");
  }
  out << '\0';
  return out.view().substr(0, out.size() - 1);
}

}  // namespace refract::frontend
