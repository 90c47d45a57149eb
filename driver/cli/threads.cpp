#include "driver/cli/threads.h"

#include <unistd.h>

#include <atomic>
#include <cstdio>
#include <thread>
#include <vector>

namespace refract {

void run_on_all_cores(void* /*context*/, size_t count, void (*task)(void*, size_t), void* task_context) {
  constexpr size_t kProgressStep = 32;
  const bool shows_progress = isatty(STDERR_FILENO) && count > kProgressStep;
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    for (size_t index = next++; index < count; index = next++) {
      if (shows_progress && index % kProgressStep == 0)
        std::fprintf(stderr, "\r%zu of %zu variants", index, count);
      task(task_context, index);
    }
  };
  std::vector<std::thread> helpers;
  for (size_t i = 1; i < std::thread::hardware_concurrency() && i < count; ++i) helpers.emplace_back(work);
  work();
  for (std::thread& helper : helpers) helper.join();
  if (shows_progress) std::fputs("\r\x1b[K", stderr);
}

}  // namespace refract
