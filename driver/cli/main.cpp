#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "driver/cli/disk.h"
#include "driver/cli/explain.h"
#include "driver/cli/first_memory.h"
#include "driver/cli/threads.h"

namespace refract {

namespace {

constexpr int kUsageOrInputOutputError = 2;

/// The result is the caller's to free.
const refract_result* compile_and_write(refract_job job, int& exit_status) {
  Arena arena({job.allocate, job.release, job.allocator_context, Arena::kPage});
  Disk disk(arena);
  disk.serve(job);
  const refract_result* result = refract_compile(&job);
  if (result->messages.size > 0) std::fwrite(result->messages.data, 1, result->messages.size, stderr);
  exit_status = result->status == REFRACT_OUT_OF_MEMORY ? kUsageOrInputOutputError : result->status;
  bool is_written = false;
  const auto write = [&] {
    is_written =
        disk.write({result->outputs, result->output_count}, {result->dependencies, result->dependency_count});
  };
  if (!arena.try_to(write)) std::fputs("error: out of memory [out-of-memory]\n", stderr);
  if (!is_written) exit_status = kUsageOrInputOutputError;
  return result;
}

void wait_for_change(List<const char*> paths) {
  constexpr unsigned kPollMicroseconds = 100'000;
  const u32 before = Disk::fingerprint(paths);
  std::fputs("refract: watching for changes\n", stderr);
  while (Disk::fingerprint(paths) == before) usleep(kPollMicroseconds);
}

[[noreturn]] void run(const refract_job& job) {
  int exit_status = 0;
  const refract_result* watched = compile_and_write(job, exit_status);
  while (watched->watches && watched->dependency_count > 0) {
    wait_for_change({watched->dependencies, watched->dependency_count});
    // An editor may remove a file for a moment as it saves; the old list then stays.
    const refract_result* latest = compile_and_write(job, exit_status);
    const bool has_read_input = latest->status == REFRACT_OK || latest->status == REFRACT_SHADER_ERROR;
    refract_free(has_read_input ? watched : latest);
    if (has_read_input) watched = latest;
  }
  // Everything is written, and the system takes memory back faster than `free` does.
  std::_Exit(exit_status);
}

}  // namespace

}  // namespace refract

int main(int argc, char** argv) {
#ifdef _WIN32
  setmode(STDIN_FILENO, O_BINARY);
  setmode(STDOUT_FILENO, O_BINARY);
  setmode(STDERR_FILENO, O_BINARY);
#else
  // A closed pipe or a file past the size limit is then a failed write, and temporary files are removed.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
#endif
  if (argc == 3 && refract::string_view(argv[1]) == "explain") {
    return refract::explain(argv[2]) ? 0 : refract::kUsageOrInputOutputError;
  }
  const refract::Allocator memory = refract::first_memory();
  refract::run({.arguments = argv + 1,
                .argument_count = static_cast<size_t>(argc - 1),
                .allocate = memory.allocate,
                .release = memory.release,
                .allocator_context = memory.context,
                .parallel_for = refract::run_on_all_cores,
                .has_color = isatty(STDERR_FILENO) && !std::getenv("NO_COLOR")});
}
