#include "support/diagnostics.h"

namespace refract {

namespace {

constexpr u32 kMaxContextNotes = 8;

/// DXC's names for warnings, where they are not their codes.
constexpr string_view kDxcWarnings[][2] = {
    {"conversion", "truncation"},          {"conversion", "literal-conversion"},
    {"unused-value", "unused-comparison"}, {"effects-syntax", "effect-syntax"},
    {"return-type", "may-not-return"},     {"array-bounds", "index-out-of-range"}};

}  // namespace

void Diagnostics::ignore_warning(string_view name) {
  if (contains(ignored_codes_, name)) return;
  ignored_codes_.push(name);
  for (const auto& [group, code] : kDxcWarnings) {
    if (name == group) ignored_codes_.push(code);
  }
}

Diagnostic& Diagnostics::add(Severity severity, Loc loc, string_view code, string_view pattern,
                             List<FormatArg> args) {
  const bool is_ignored =
      severity == Severity::Warning && (ignores_warnings_ || contains(ignored_codes_, code));
  if (warnings_are_errors_) severity = Severity::Error;
  const string_view message = Text(arena_).format_list(pattern, args).view();
  auto* diagnostic = arena_.make<Diagnostic>(severity, loc, code, message, Vec<Note>(arena_));
  if (is_ignored) return *diagnostic;

  const bool has_room =
      severity == Severity::Error ? error_count_++ < kMaxErrors : warning_count_++ < kMaxWarnings;
  if (!has_room) return *diagnostic;
  for (const Diagnostic* earlier : reported_) {
    if (earlier->loc == loc && earlier->message == message) return *diagnostic;
  }
  for (u32 i = 0; i < min(context_.size(), kMaxContextNotes); ++i) {
    diagnostic->notes.push(context_[context_.size() - 1 - i]);
  }
  return *reported_.push(diagnostic);
}

}  // namespace refract
