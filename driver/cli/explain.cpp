#include "driver/cli/explain.h"

#include <cstdio>

#include "driver/cli/diagnostics.md.h"
#include "support/text.h"

namespace refract {

namespace {

void print(std::FILE* stream, string_view text) { std::fwrite(text.data(), 1, text.size(), stream); }

/// As plain text, with the example indented.
string_view render_section(Arena& arena, string_view rest) {
  Text text(arena);
  bool is_in_example = false;
  while (!rest.empty() && !rest.starts_with("\n##")) {
    const string_view line = take_line(rest);
    if (line.starts_with("```")) {
      is_in_example = !is_in_example;
    } else {
      text << (is_in_example ? "    " : "") << line << '\n';
    }
  }
  return text.view();
}

}  // namespace

bool explain(string_view code) {
  constexpr string_view kHeading = "### ";
  Arena arena;
  Suggestion suggestion(code);
  for (string_view rest(kDiagnosticsManual, sizeof kDiagnosticsManual - 1); !rest.empty();) {
    const string_view line = take_line(rest);
    if (!line.starts_with(kHeading)) continue;
    if (line.substr(kHeading.size()) == code) {
      print(stdout, format(arena, "{}\n{}", code, render_section(arena, rest)));
      return true;
    }
    suggestion.consider(line.substr(kHeading.size()));
  }
  print(stderr, format(arena, "error: there is no page on '{}' [unknown-code]\n", code));
  if (!suggestion.best().empty())
    print(stderr, format(arena, "note: did you mean '{}'?\n", suggestion.best()));
  return false;
}

}  // namespace refract
