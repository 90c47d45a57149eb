#pragma once

#include "include/refract.h"
#include "support/context.h"
#include "support/sources.h"

namespace refract {

/// The caller's files, each read once and copied into the arena.
class CallerFiles final : public FileSystem {
 public:
  CallerFiles(Arena& arena, const refract_job& job)
      : arena_(arena), job_(job), cache_(arena), found_(arena) {}

  FileContents read(string_view path) override;
  string_view correct_case(string_view path) override;

  /// The input that `path` names: the job's `source` if it has one.
  void provide_source(string_view path);

  /// The paths that the callback gave contents for. They are sorted, as threads read in any order.
  List<string_view> found() const { return found_.list(); }

 private:
  Arena& arena_;
  const refract_job& job_;
  Map<string_view, FileContents> cache_;
  Vec<string_view> found_;
};

/// For a file that the arguments name, whose absence is an error.
FileContents read_or_report(Context& context, FileSystem& files, string_view path);

/// A copy of `text` that a zero byte follows.
string_view terminated(Arena& arena, string_view text);

}  // namespace refract
