#include "driver/files.h"

namespace refract {

namespace {

constexpr Error<2> kCannotRead{"cannot-read", "cannot read '{}': {}"};

}  // namespace

string_view terminated(Arena& arena, string_view text) {
  char* copy = static_cast<char*>(arena.allocate(text.size() + 1));
  copy[text.copy(copy, text.size())] = '\0';
  return {copy, text.size()};
}

FileContents CallerFiles::read(string_view path) {
  if (const FileContents* known = cache_.find(path)) return *known;
  if (!job_.read_file) return {};

  path = terminated(arena_, path);
  refract_text text{};
  const refract_file_status status = job_.read_file(job_.file_context, path.data(), &text);
  FileContents contents;
  if (status != REFRACT_FILE_MISSING) {
    const bool is_found = status == REFRACT_FILE_FOUND;
    contents = {.status = is_found ? FileContents::Status::Found : FileContents::Status::Unreadable,
                .text = terminated(arena_, {text.data, text.size}),
                .is_terminated = true};
    if (is_found && path != "-") {
      u32 place = found_.size();
      while (place > 0 && path < found_[place - 1]) --place;
      found_.insert(place, path);
    }
  }
  return cache_[path] = contents;
}

string_view CallerFiles::correct_case(string_view path) {
  if (!job_.correct_case) return {};
  const char* corrected = job_.correct_case(job_.file_context, terminated(arena_, path).data());
  return corrected ? arena_.copy(string_view(corrected)) : string_view();
}

void CallerFiles::provide_source(string_view path) {
  if (!job_.source.data) return;
  cache_[path] = {.status = FileContents::Status::Found,
                  .text = terminated(arena_, {job_.source.data, job_.source.size}),
                  .is_terminated = true};
}

FileContents read_or_report(Context& context, FileSystem& files, string_view path) {
  const FileContents file = files.read(path);
  if (file.status != FileContents::Status::Found) {
    const bool is_missing = file.status == FileContents::Status::Missing;
    context.diagnostics.report({}, kCannotRead, path, is_missing ? "no such file" : file.text);
  }
  return file;
}

}  // namespace refract
