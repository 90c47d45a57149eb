#pragma once

#include "support/loc.h"
#include "support/text.h"
#include "support/vec.h"

namespace refract {

enum class Severity : u8 { Warning, Error };

/// A kind of diagnostic, declared `constexpr` beside the code that reports it.
/// `code` is stable; `message` has one `{}` for each of the `Arity` arguments.
template <Severity Level, size_t Arity>
struct DiagnosticKind {
  consteval DiagnosticKind(const char* stable_code, const char* pattern)
      : code(stable_code), message(pattern) {
    size_t placeholders = 0;
    for (const char* c = pattern; *c; ++c) placeholders += c[0] == '{' && c[1] == '}' ? 1 : 0;
    if (placeholders != Arity) message_does_not_match_arity();
  }

  const char* code;
  const char* message;

 private:
  static void message_does_not_match_arity();
};

template <size_t Arity = 0>
using Error = DiagnosticKind<Severity::Error, Arity>;
template <size_t Arity = 0>
using Warning = DiagnosticKind<Severity::Warning, Arity>;

struct Note {
  Loc loc;
  string_view message;
};

struct Diagnostic {
  Severity severity;
  Loc loc;
  string_view code;
  string_view message;
  Vec<Note> notes;

  /// A note with no location is advice, printed without a source line.
  template <typename... Args>
  Diagnostic& note(Loc where, string_view pattern, const Args&... args) {
    notes.push({where, format(notes.arena(), pattern, args...)});
    return *this;
  }
};

/// Collects what a compile has to say. Rendering is someone else's job.
class Diagnostics {
 public:
  /// More errors than this are counted but not kept.
  static constexpr u32 kMaxErrors = 20;
  static constexpr u32 kMaxWarnings = 200;

  explicit Diagnostics(Arena& arena)
      : arena_(arena), reported_(arena), context_(arena), ignored_codes_(arena) {}

  /// A repeat of the same message at the same place is dropped.
  template <Severity Level, size_t Arity, typename... Args>
    requires(sizeof...(Args) == Arity)
  Diagnostic& report(Loc loc, const DiagnosticKind<Level, Arity>& kind, const Args&... args) {
    return add(Level, loc, kind.code, kind.message, {FormatArg(args)...});
  }

  /// Until it is popped, every diagnostic gets this note, as in "while instantiating...".
  void push_context(Note note) { context_.push(note); }
  void pop_context() { context_.pop(); }

  void treat_warnings_as_errors() { warnings_are_errors_ = true; }
  /// By its code, or by DXC's name for it.
  void ignore_warning(string_view name);
  void ignore_warnings() { ignores_warnings_ = true; }

  bool has_errors() const { return error_count_ > 0; }
  u32 error_count() const { return error_count_; }
  List<Diagnostic*> all() const { return reported_.list(); }

 private:
  Diagnostic& add(Severity severity, Loc loc, string_view code, string_view pattern, List<FormatArg> args);

  Arena& arena_;
  Vec<Diagnostic*> reported_;
  Vec<Note> context_;
  Vec<string_view> ignored_codes_;
  u32 error_count_ = 0;
  u32 warning_count_ = 0;
  bool warnings_are_errors_ = false;
  bool ignores_warnings_ = false;
};

}  // namespace refract
