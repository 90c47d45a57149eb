#pragma once

#include "include/refract.h"
#include "support/text.h"
#include "support/vec.h"

namespace refract {

/// The real files, as `refract_job`'s callbacks. The path `-` is standard input.
class Disk {
 public:
  explicit Disk(Arena& arena) : arena_(arena), buffer_(arena) {}

  void serve(refract_job& job);

  /// Writes beside each file first and then renames, so that a failure changes none of them and no
  /// reader sees half a file. A file that would not change is left alone. False after printing an error.
  bool write(List<refract_output> outputs, List<const char*> inputs);

  /// Changes when any of these files does.
  static u32 fingerprint(List<const char*> paths);

 private:
  struct Staged;

  refract_file_status read(const char* path, refract_text& text);
  const char* correct_case(string_view path);
  bool stage(const refract_output& output, Vec<Staged>& staged);

  Arena& arena_;
  Vec<char> buffer_;
};

}  // namespace refract
