#include "driver/cli/threads.h"

#include <pthread.h>
#include <unistd.h>

#include <atomic>
#include <cstdio>

#include "support/vec.h"

namespace refract {

namespace {

constexpr size_t kProgressStep = 32;
constexpr size_t kStackSize = size_t{8} << 20;

size_t count_cores() {
#ifdef _WIN32
  return static_cast<size_t>(pthread_num_processors_np());
#else
  return static_cast<size_t>(sysconf(_SC_NPROCESSORS_ONLN));
#endif
}

struct Tasks {
  size_t count;
  void (*task)(void*, size_t);
  void* context;
  bool shows_progress = isatty(STDERR_FILENO) && count > kProgressStep;
  std::atomic<size_t> next = 0;
};

void* work_through(void* shared) {
  Tasks& tasks = *static_cast<Tasks*>(shared);
  for (size_t index = tasks.next++; index < tasks.count; index = tasks.next++) {
    if (tasks.shows_progress && index % kProgressStep == 0)
      std::fprintf(stderr, "\r%zu of %zu variants", index, tasks.count);
    tasks.task(tasks.context, index);
  }
  return nullptr;
}

}  // namespace

void run_on_all_cores(void* /*context*/, size_t count, void (*task)(void*, size_t), void* task_context) {
  Tasks tasks{count, task, task_context};
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kStackSize);
  Arena arena;
  Vec<pthread_t> helpers(arena);
  for (size_t threads = min(count_cores(), count); threads > 1; --threads) {
    pthread_t helper{};
    if (pthread_create(&helper, &attributes, work_through, &tasks) == 0) helpers.push(helper);
  }
  pthread_attr_destroy(&attributes);
  work_through(&tasks);
  for (const pthread_t helper : helpers) pthread_join(helper, nullptr);
  if (tasks.shows_progress) std::fputs("\r\x1b[K", stderr);
}

}  // namespace refract
