#pragma once

#include "support/map.h"
#include "support/vec.h"

namespace refract::sema {

/// Cuts an embedded library's text into its declarations, so that only those in use are parsed. It relies on
/// their layout: each starts a line, and within it only the line after `template` starts with a word.
class LibraryIndex {
 public:
  struct Declaration {
    string_view text;
    Declaration* overload = nullptr;
    bool is_checked = false;  // The caller's to set.
    bool is_wanted = false;
  };

  LibraryIndex(Arena& arena, string_view text);

  /// In source order, what must be parsed before `name` can be called: the unchecked declarations that it
  /// leads to, and the types and templates that those mention, which each parse must see for itself.
  List<Declaration*> needed_for(string_view name);

 private:
  Arena& arena_;
  Vec<Declaration*> declarations_;
  Map<string_view, Declaration*> by_name_;
};

}  // namespace refract::sema
