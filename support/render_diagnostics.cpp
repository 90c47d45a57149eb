#include "support/render_diagnostics.h"

#include "support/json.h"

namespace refract {

namespace {

constexpr u32 kMaxMacroNotes = 6;
constexpr size_t kMaxShownColumns = 160;

constexpr string_view kBold = "\x1b[1m";
constexpr string_view kRed = "\x1b[1;31m";
constexpr string_view kGreen = "\x1b[1;32m";
constexpr string_view kMagenta = "\x1b[1;35m";
constexpr string_view kCyan = "\x1b[1;36m";
constexpr string_view kPlain = "\x1b[0m";

string_view label_of(Severity severity) { return severity == Severity::Error ? "error" : "warning"; }

/// The macros that a diagnostic came out of, outermost first, then its own notes.
List<Note> notes_of(const Diagnostic& diagnostic, const Sources& sources) {
  Vec<MacroUse> uses(sources.arena());
  for (Loc loc = diagnostic.loc; Sources::is_in_macro(loc); loc = uses.back().use)
    uses.push(sources.macro_use(loc));

  Vec<Note> notes(sources.arena());
  for (u32 i = 0; i < uses.size(); ++i) {
    if (i >= kMaxMacroNotes / 2 && i + kMaxMacroNotes / 2 < uses.size()) continue;
    const MacroUse& use = uses[uses.size() - 1 - i];
    notes.push({use.definition, format(sources.arena(), "expanded from macro '{}'", use.macro)});
  }
  notes.append(diagnostic.notes.list());
  return notes.list();
}

/// Appends the user's text so that it cannot steer a terminal: one '?' for each unprintable byte.
void append_printable(Text& out, string_view text) {
  while (!text.empty()) {
    const size_t length = utf8_length(text);
    const bool is_control = (static_cast<u8>(text[0]) < ' ' && text[0] != '\t') || text[0] == '\x7f';
    out << (length == 0 || is_control ? "?" : text.substr(0, length));
    text.remove_prefix(max(length, size_t{1}));
  }
}

class TextRenderer {
 public:
  TextRenderer(Text& out, const Sources& sources, DiagnosticStyle style)
      : out_(out), sources_(sources), style_(style) {}

  void render(const Diagnostic& diagnostic) {
    const Position position = sources_.position(diagnostic.loc);
    if (style_.format == DiagnosticFormat::Text) include_backtrace(position.included_at);
    const string_view color = diagnostic.severity == Severity::Error ? kRed : kMagenta;
    entry(position, color, label_of(diagnostic.severity), diagnostic.code, diagnostic.message);
    for (const Note& note : notes_of(diagnostic, sources_)) {
      entry(sources_.position(note.loc), kCyan, "note", {}, note.message);
    }
  }

 private:
  void set_color(string_view color) {
    if (style_.has_color) out_ << color;
  }

  /// Printed once for a run of diagnostics in the same file.
  void include_backtrace(Loc included_at) {
    if (included_at == last_include_) return;
    last_include_ = included_at;
    Vec<Position> chain(sources_.arena());
    for (Loc loc = included_at; loc; loc = chain.back().included_at) chain.push(sources_.position(loc));
    for (Position previous; !chain.empty();) {
      const Position includer = chain.pop();
      if (includer.line == previous.line && includer.path == previous.path) continue;
      out_ << "In file included from ";
      append_printable(out_, includer.path);
      out_ << ':' << includer.line << ":\n";
      previous = includer;
    }
  }

  void entry(const Position& position, string_view color, string_view label, string_view code,
             string_view message) {
    const bool is_msvc = style_.format == DiagnosticFormat::Msvc;
    set_color(kBold);
    if (!position.path.empty()) {
      append_printable(out_, position.path);
      out_.format(is_msvc ? "({},{}): " : ":{}:{}: ", position.line, position.column);
    }
    set_color(color);
    out_ << label;
    if (is_msvc && !code.empty()) out_ << ' ' << code;
    out_ << ": ";
    set_color(kPlain);
    if (!code.empty()) set_color(kBold);
    append_printable(out_, message);
    set_color(kPlain);
    if (!is_msvc && !code.empty()) out_ << " [" << code << ']';
    out_ << '\n';
    if (!is_msvc && !position.line_text.empty()) source_line(position);
  }

  void source_line(const Position& position) {
    string_view line = position.line_text;
    size_t caret = min(size_t{position.column} - 1, line.size());
    string_view prefix;
    if (line.size() > kMaxShownColumns && caret > kMaxShownColumns / 2) {
      line.remove_prefix(caret - kMaxShownColumns / 2);
      caret = kMaxShownColumns / 2;
      prefix = "...";
    }
    out_ << prefix;
    append_printable(out_, line.substr(0, kMaxShownColumns));
    out_ << (line.size() > kMaxShownColumns ? "...\n" : "\n");

    // Tabs are repeated, so the caret lines up however wide they are shown.
    out_ << (prefix.empty() ? "" : "   ");
    for (size_t i = 0; i < caret; i += max(utf8_length(line.substr(i)), size_t{1}))
      out_ << (line[i] == '\t' ? '\t' : ' ');
    set_color(kGreen);
    out_ << '^';
    const size_t end = min(line.size(), kMaxShownColumns);
    for (size_t i = caret + 1; i < end && is_word_character(line[i - 1]) && is_word_character(line[i]); ++i)
      out_ << '~';
    set_color(kPlain);
    out_ << '\n';
  }

  Text& out_;
  const Sources& sources_;
  DiagnosticStyle style_;
  Loc last_include_;
};

void write_position(Json& json, const Position& position) {
  if (position.path.empty()) return;
  json.field("file", position.path).field("line", position.line).field("column", position.column);
}

void render_json(Text& out, const Diagnostics& diagnostics, const Sources& sources) {
  Json json(out);
  json.begin_array();
  for (const Diagnostic* diagnostic : diagnostics.all()) {
    json.begin_object().field("severity", label_of(diagnostic->severity));
    json.field("code", diagnostic->code).field("message", diagnostic->message);
    write_position(json, sources.position(diagnostic->loc));
    json.key("notes").begin_array();
    for (const Note& note : notes_of(*diagnostic, sources)) {
      json.begin_object(Json::kOneLine).field("message", note.message);
      write_position(json, sources.position(note.loc));
      json.end();
    }
    json.end().end();
  }
  json.end();
}

}  // namespace

void render_diagnostics(Text& out, const Diagnostics& diagnostics, const Sources& sources,
                        DiagnosticStyle style) {
  if (style.format == DiagnosticFormat::Json) {
    render_json(out, diagnostics, sources);
    return;
  }
  TextRenderer renderer(out, sources, style);
  for (const Diagnostic* diagnostic : diagnostics.all()) renderer.render(*diagnostic);
  if (diagnostics.error_count() > Diagnostics::kMaxErrors) {
    out.format("note: only the first {} errors are shown\n", Diagnostics::kMaxErrors);
  }
}

}  // namespace refract
