// A C++20 layer over refract.h that owns the result and takes any callable for includes.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "refract.h"

namespace refract {

class Result {
 public:
  explicit Result(const refract_result* result) : result_(result, refract_free) {}

  explicit operator bool() const { return status() == REFRACT_OK; }
  refract_status status() const { return result_->status; }
  std::span<const refract_output> outputs() const { return {result_->outputs, result_->output_count}; }
  std::span<const refract_diagnostic> diagnostics() const {
    return {result_->diagnostics, result_->diagnostic_count};
  }
  std::string_view messages() const { return {result_->messages.data, result_->messages.size}; }

  /// The first output of that kind; empty if there is none.
  std::string_view text(refract_output_kind kind = REFRACT_OUTPUT_CODE) const {
    for (const refract_output& output : outputs()) {
      if (output.kind == kind) return {output.text.data, output.text.size};
    }
    return {};
  }

 private:
  std::unique_ptr<const refract_result, void (*)(const refract_result*)> result_;
};

/// A file's text, or nothing if it is missing. It must not throw.
using ReadFile = std::function<std::optional<std::string>(std::string_view path)>;

/// `arguments` are the command line's; `read_file` gives the input that they name, and its includes.
inline Result compile(const std::vector<std::string>& arguments, const ReadFile& read_file) {
  struct Files {
    const ReadFile& read;
    std::optional<std::string> latest;
  } files{read_file, {}};

  std::vector<const char*> words;
  for (const std::string& argument : arguments) words.push_back(argument.c_str());
  refract_job job{};
  job.arguments = words.data();
  job.argument_count = words.size();
  job.file_context = &files;
  job.read_file = [](void* context, const char* path, refract_text* text) noexcept {
    auto& [read, latest] = *static_cast<Files*>(context);
    latest = read(path);
    if (!latest) return REFRACT_FILE_MISSING;
    *text = {latest->data(), latest->size()};
    return REFRACT_FILE_FOUND;
  };
  return Result(refract_compile(&job));
}

}  // namespace refract
