#pragma once

#include "frontend/frontend.h"

namespace refract::frontend {

/// A file that has been read, however often it is included.
struct SourceFile {
  string_view path;
  /// Followed by a zero byte. For an unreadable file, the reason.
  string_view text;
  bool is_readable = true;
  bool is_listed = false;
  bool has_pragma_once = false;
  /// While this macro is defined, the whole file is skipped by its own `#ifndef`.
  Name guard;
};

/// What stands between the quotes or angle brackets of an `#include`.
struct HeaderName {
  string_view text;
  bool is_angled = false;
};

/// Finds included files as DXC does on Windows, and reads each once.
class IncludeSearch {
 public:
  IncludeSearch(Arena& arena, const FrontendInput& input);

  SourceFile& main_file() const { return *main_file_; }

  /// A quoted name is tried beside each of `includers`, innermost (last) first, and then in the include
  /// directories; an angled name the other way round. Null if it is nowhere, in any mix of case.
  SourceFile* find(HeaderName name, List<SourceFile*> includers);

 private:
  SourceFile* search(HeaderName name, List<SourceFile*> includers, bool ignores_case);
  SourceFile* look_in(string_view directory, string_view name, bool ignores_case);
  SourceFile* load(string_view path);
  SourceFile* add(string_view path, const FileContents& contents);
  string_view identity_of(string_view path);

  Arena& arena_;
  const FrontendInput& input_;
  Map<string_view, SourceFile*> by_identity_;  // Null for a path with no file.
  Map<string_view, SourceFile*> by_lower_case_;
  Text candidate_;
  Text identity_;
  SourceFile* main_file_;
};

}  // namespace refract::frontend
