#include "frontend/includes.h"

namespace refract::frontend {

namespace {

bool is_separator(char c) { return c == '/' || c == '\\'; }

bool is_absolute(string_view path) {
  return (!path.empty() && is_separator(path[0])) ||
         (path.size() > 2 && path[1] == ':' && is_separator(path[2]));
}

/// With its final separator; empty for a bare name.
string_view directory_of(string_view path) { return path.substr(0, path.find_last_of("/\\") + 1); }

}  // namespace

IncludeSearch::IncludeSearch(Arena& arena, const FrontendInput& input)
    : arena_(arena),
      input_(input),
      by_identity_(arena),
      by_lower_case_(arena),
      candidate_(arena),
      identity_(arena),
      main_file_(add(input.path, {FileContents::Status::Found, input.text, input.is_terminated})) {
  main_file_->is_listed = true;
}

SourceFile* IncludeSearch::find(HeaderName name, List<SourceFile*> includers) {
  if (!input_.files || contains(name.text, '\0')) return nullptr;
  SourceFile* file = search(name, includers, false);
  return file ? file : search(name, includers, true);
}

SourceFile* IncludeSearch::search(HeaderName name, List<SourceFile*> includers, bool ignores_case) {
  if (is_absolute(name.text)) return look_in({}, name.text, ignores_case);
  const auto beside_includers = [&]() -> SourceFile* {
    for (size_t i = includers.size(); i-- > 0;) {
      if (SourceFile* file = look_in(directory_of(includers[i]->path), name.text, ignores_case)) return file;
    }
    return nullptr;
  };
  if (SourceFile* file = name.is_angled ? nullptr : beside_includers()) return file;
  for (const string_view directory : input_.include_directories) {
    if (SourceFile* file = look_in(directory, name.text, ignores_case)) return file;
  }
  return name.is_angled ? beside_includers() : nullptr;
}

SourceFile* IncludeSearch::look_in(string_view directory, string_view name, bool ignores_case) {
  candidate_.truncate(0);
  for (const char c : directory) candidate_ << (is_separator(c) ? '/' : c);
  if (!directory.empty() && !is_separator(directory.back())) candidate_ << '/';
  for (const char c : name) candidate_ << (is_separator(c) ? '/' : c);
  const string_view path = ignores_case ? input_.files->correct_case(candidate_.view()) : candidate_.view();
  return path.empty() ? nullptr : load(path);
}

SourceFile* IncludeSearch::load(string_view path) {
  if (SourceFile* const* known = by_identity_.find(identity_of(path))) return *known;
  path = arena_.copy(path);
  return add(path, input_.files->read(path));
}

SourceFile* IncludeSearch::add(string_view path, const FileContents& contents) {
  const string_view identity = arena_.copy(identity_of(path));
  if (contents.status == FileContents::Status::Missing) return by_identity_[identity] = nullptr;

  // Where the file system ignores case, two spellings reach one file, and `#pragma once` must know.
  Text lower_case(arena_);
  for (const char c : identity) lower_case << to_lower(c);
  SourceFile*& file = by_lower_case_[lower_case.view()];
  if (!file || file->text != contents.text) {
    string_view text = contents.text;
    if (!contents.is_terminated || !text.data()) {
      Text copy(arena_);
      copy.reserve(text.size() + 1);
      text = (copy << text << '\0').view().substr(0, text.size());
    }
    file = arena_.make<SourceFile>(path, text, contents.status == FileContents::Status::Found);
  }
  return by_identity_[identity] = file;
}

/// `path` without `.`, `a/..` or doubled separators. Good until the next call.
string_view IncludeSearch::identity_of(string_view path) {
  identity_.truncate(0);
  if (path.starts_with('/')) identity_ << '/';
  for (u32 removable = 0; !path.empty();) {
    const string_view part = path.substr(0, path.find_first_of("/\\"));
    path.remove_prefix(min(part.size() + 1, path.size()));
    if (part == ".." && removable > 0) {
      --removable;
      identity_.truncate(directory_of(identity_.view().substr(0, identity_.size() - 1)).size());
    } else if (!part.empty() && part != ".") {
      removable += part == ".." ? 0 : 1;
      identity_ << part << '/';
    }
  }
  return identity_.view();
}

}  // namespace refract::frontend
