// The C API as calls into JavaScript (web/index.js), which then needs no struct's layout.
#include <__verbose_abort>
#include <cstdlib>
#include <cstring>

#include "include/refract.h"

#define HOST(name) extern "C" [[clang::import_module("host"), clang::import_name(name)]]

/// Gives the file's size and keeps its bytes for `take_file`; negative if it is missing.
HOST("openFile") int open_file(const char* path);
/// Likewise for the path that differs from this one only in case.
HOST("correctCase") int open_corrected_path(const char* path);
HOST("takeFile") void take_file(char* destination);
HOST("output")
void on_output(int kind, const char* path, const char* target, const char* entry, const char* text,
               size_t size);
HOST("diagnostic")
void on_diagnostic(int severity, const char* code, const char* message, const char* file, unsigned line,
                   unsigned column);
HOST("dependency") void on_dependency(const char* path);
HOST("messages") void on_messages(const char* text);
HOST("outOfMemory") [[noreturn]] void out_of_memory();

namespace {

char* resize(char* block, size_t size) {
  void* resized = std::realloc(block, size + 1);
  if (!resized) out_of_memory();
  return static_cast<char*>(resized);
}

/// Moves the bytes that the host has kept into the job's buffer, and terminates them.
char* take(void* context, size_t size) {
  char*& buffer = *static_cast<char**>(context);
  buffer = resize(buffer, size);
  take_file(buffer);
  buffer[size] = '\0';
  return buffer;
}

refract_file_status read_file(void* context, const char* path, refract_text* text) {
  const int size = open_file(path);
  if (size < 0) return REFRACT_FILE_MISSING;
  *text = {take(context, size), static_cast<size_t>(size)};
  return REFRACT_FILE_FOUND;
}

const char* correct_case(void* context, const char* path) {
  const int size = open_corrected_path(path);
  return size < 0 ? nullptr : take(context, size);
}

}  // namespace

// Each of these would bring in printf, which is 6 KB gzipped. fmt names the first for hexadecimal floats,
// which nothing prints, and the C++ library's own print a line before they abort.
extern "C" int snprintf(char* /*buffer*/, size_t /*size*/, const char* /*format*/, ...) { std::abort(); }
extern "C" void abort_message(const char* /*format*/, ...) { std::abort(); }
void std::__libcpp_verbose_abort(const char* /*format*/, ...) { std::abort(); }

/// `take_file` first gives `size` bytes that hold `count` arguments, each followed by a zero byte.
extern "C" [[clang::export_name("compile")]] int compile(size_t count, size_t size) {
  char* block = resize(nullptr, count * sizeof(char*) + size);
  auto** arguments = reinterpret_cast<const char**>(block);
  char* word = block + count * sizeof(char*);
  take_file(word);
  for (size_t i = 0; i < count; ++i, word += std::strlen(word) + 1) arguments[i] = word;

  char* buffer = nullptr;
  const refract_job job{.arguments = arguments,
                        .argument_count = count,
                        .read_file = read_file,
                        .correct_case = correct_case,
                        .file_context = &buffer};
  const refract_result* result = refract_compile(&job);
  for (size_t i = 0; i < result->output_count; ++i) {
    const refract_output& output = result->outputs[i];
    on_output(output.kind, output.path, output.target, output.entry, output.text.data, output.text.size);
  }
  for (size_t i = 0; i < result->diagnostic_count; ++i) {
    const refract_diagnostic& said = result->diagnostics[i];
    on_diagnostic(said.severity, said.code, said.message, said.file, said.line, said.column);
  }
  for (size_t i = 0; i < result->dependency_count; ++i) on_dependency(result->dependencies[i]);
  on_messages(result->messages.data);

  const int status = result->status;
  refract_free(result);
  std::free(buffer);
  std::free(block);
  return status;
}
