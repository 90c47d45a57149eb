#include "sema/library_index.h"

#include "support/text.h"

namespace refract::sema {

namespace {

/// The last word before a parameter list, a size, an initializer or a body.
string_view declared_name(string_view text) {
  size_t end = 0;
  while (!contains(string_view("([={"), text[end])) ++end;
  while (!is_word_character(text[end - 1])) --end;
  size_t start = end;
  while (is_word_character(text[start - 1])) --start;
  return text.substr(start, end - start);
}

}  // namespace

LibraryIndex::LibraryIndex(Arena& arena, string_view text)
    : arena_(arena), declarations_(arena), by_name_(arena) {
  bool follows_template = false;
  while (!text.empty()) {
    const string_view line = take_line(text);
    if (line.empty() || line == "\r" || line.starts_with("//")) continue;
    if (is_word_character(line[0]) && !follows_template) declarations_.push(arena.make<Declaration>(line));
    follows_template = line.starts_with("template");
    string_view& whole = declarations_.back()->text;
    whole = string_view(whole.data(), line.data() + line.size());
  }
  for (Declaration* declaration : declarations_) {
    Declaration*& latest = by_name_[declared_name(declaration->text)];
    declaration->overload = latest;
    latest = declaration;
  }
}

List<LibraryIndex::Declaration*> LibraryIndex::needed_for(string_view name) {
  Vec<Declaration*> found(arena_);
  const auto want = [&](string_view word) {
    for (Declaration* each = by_name_.get(word); each && !each->is_wanted; each = each->overload) {
      const bool affects_parsing = each->text.starts_with("struct") || each->text.starts_with("template");
      if (each->is_checked && (found.empty() || !affects_parsing)) continue;
      each->is_wanted = true;
      found.push(each);
    }
  };
  want(name);
  if (found.empty()) return {};
  for (u32 i = 0; i < found.size(); ++i) {
    for (string_view rest = found[i]->text; !rest.empty();) want(take_word(rest));
  }

  found.clear();
  for (Declaration* each : declarations_) {
    if (each->is_wanted) found.push(each);
    each->is_wanted = false;
  }
  return found.list();
}

}  // namespace refract::sema
