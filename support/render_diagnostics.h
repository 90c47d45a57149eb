#pragma once

#include "support/diagnostics.h"
#include "support/sources.h"

namespace refract {

enum class DiagnosticFormat : u8 {
  /// `file:line:column: error: message [code]`, the source line, a caret, and backtraces.
  Text,
  /// An array of `{severity, code, message, file, line, column, notes}`, even when it is empty.
  Json,
  /// `file(line,column): error code: message`, which Visual Studio and MSBuild pick up.
  Msvc,
};

struct DiagnosticStyle {
  DiagnosticFormat format = DiagnosticFormat::Text;
  bool has_color = false;
};

void render_diagnostics(Text& out, const Diagnostics& diagnostics, const Sources& sources,
                        DiagnosticStyle style = {});

}  // namespace refract
