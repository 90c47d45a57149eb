// Usage: host LIBRARY FUNCTION < job > blocks
// Runs one entry point on the CPU, with a fiber for each thread. machine.mjs writes the job.
#include "host.h"

#include <dlfcn.h>
#include <ucontext.h>

#include <algorithm>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <utility>
#include <vector>

namespace stand_in {
namespace {

constexpr size_t kStackSize = size_t{1} << 20;
/// After each block, so that a stray read gives nonsense and a stray write shows.
constexpr size_t kMargin = 1024;
constexpr char kMarginByte = 0x5A;

struct Job {
  unsigned is_fragment;
  unsigned group_size;
  unsigned group_count;
  unsigned record_words;  // Of each thread, in block 1: whether it is a helper, its inputs, its outputs.
  unsigned block_count;
};

struct Block {
  char* bytes;
  size_t size;
};

enum class State : std::uint8_t { Ready, Offering, Waiting, Done };

struct Thread {
  ucontext_t context;
  std::unique_ptr<char[]> stack;
  unsigned* record;
  State state;
  /// Its frame and its instruction. The least goes first: the deepest call, then the earliest code.
  std::pair<std::uintptr_t, std::uintptr_t> place;
  unsigned char offer[sizeof(Lanes::values[0])];
  bool is_helper;
  bool has_failed_spuriously;
};

Job job;
std::vector<Block> blocks;
std::vector<Thread> threads;
Thread* current;
ucontext_t scheduler;
Lanes lanes;
void (*entry_point)(unsigned* record);

void read_input(void* to, size_t size) {
  if (std::fread(to, 1, size, stdin) != size) fail("the job is cut short");
}

void yield(State state) {
  current->state = state;
  swapcontext(&current->context, &scheduler);
}

void run_thread() {
  entry_point(current->record);
  yield(State::Done);
}

/// What a helper writes to a buffer or texture is undone.
void resume(Thread& thread) {
  std::vector<std::vector<char>> saved;
  for (size_t i = 2; thread.is_helper && i < blocks.size(); ++i)
    saved.emplace_back(blocks[i].bytes, blocks[i].bytes + blocks[i].size);
  current = &thread;
  swapcontext(&scheduler, &thread.context);
  current = nullptr;
  for (size_t i = 0; i < saved.size(); ++i) std::ranges::copy(saved[i], blocks[i + 2].bytes);
}

/// Moves on the lanes that are furthest behind, so that divergent ones meet again. False if none can move.
bool step_simd_group(Thread* first, unsigned count) {
  const Thread* last = nullptr;
  const auto can_move = [](const Thread& thread) { return thread.state <= State::Offering; };
  for (unsigned i = 0; i < count; ++i) {
    if (can_move(first[i]) && (!last || first[i].place < last->place)) last = &first[i];
  }
  if (!last) return false;
  lanes.running = lanes.voting = 0;
  for (unsigned i = 0; i < count; ++i) {
    if (first[i].state != last->state || first[i].place != last->place) continue;
    lanes.running |= 1U << i;
    lanes.voting |= first[i].is_helper ? 0 : 1U << i;
    std::memcpy(lanes.values[i], first[i].offer, sizeof first[i].offer);
  }
  for (unsigned i = 0; i < count; ++i) {
    if (lanes.running >> i & 1) resume(first[i]);
  }
  return true;
}

void run_group(unsigned* records) {
  for (Thread& thread : threads) {
    thread.record = std::exchange(records, records + job.record_words);
    thread.state = State::Ready;
    thread.place = {};
    thread.is_helper = thread.record[0] != 0;
    getcontext(&thread.context);
    thread.context.uc_stack = {.ss_sp = thread.stack.get(), .ss_size = kStackSize};
    makecontext(&thread.context, run_thread, 0);
  }
  for (bool is_at_barrier = true; std::exchange(is_at_barrier, false);) {
    for (unsigned first = 0; first < job.group_size; first += kSimdWidth) {
      while (step_simd_group(&threads[first], std::min(kSimdWidth, job.group_size - first))) {
      }
    }
    for (Thread& thread : threads) {
      if (thread.state != State::Waiting) continue;
      thread.state = State::Ready;
      is_at_barrier = true;
    }
  }
}

void read_job() {
  read_input(&job, sizeof job);
  blocks.resize(job.block_count + 1);
  for (size_t i = 1; i < blocks.size(); ++i) {
    unsigned size = 0;
    read_input(&size, sizeof size);
    blocks[i] = {static_cast<char*>(operator new(size + kMargin, std::align_val_t{256})), size};
    read_input(blocks[i].bytes, size);
    std::memset(blocks[i].bytes + size, kMarginByte, kMargin);
  }
  threads.resize(job.group_size);
  for (Thread& thread : threads) thread.stack = std::make_unique_for_overwrite<char[]>(kStackSize);
}

void write_blocks() {
  for (size_t i = 1; i < blocks.size(); ++i) {
    const char* margin = blocks[i].bytes + blocks[i].size;
    if (std::count(margin, margin + kMargin, kMarginByte) != kMargin)
      fail("the shader wrote past the end of a buffer");
    std::fwrite(blocks[i].bytes, 1, blocks[i].size, stdout);
  }
}

}  // namespace

void fail(const char* message) {
  std::fprintf(stderr, "%s\n", message);
  std::_Exit(1);
}

char* block_of(Handle handle) {
  if (handle.block == 0) fail("the shader uses an argument that the case does not give");
  return blocks[handle.block].bytes;
}

unsigned lane_index() { return static_cast<unsigned>(current - threads.data()) % kSimdWidth; }
bool is_helper() { return current->is_helper; }
bool is_fragment() { return job.is_fragment != 0; }
bool fails_spuriously() { return current->has_failed_spuriously = !current->has_failed_spuriously; }
void wait_for_group() { yield(State::Waiting); }

void require_fragment() {
  if (!is_fragment()) fail("only a fragment function can call this");
}

void discard() {
  require_fragment();
  current->record[0] = 1;
}

const Lanes* exchange(const void* value, unsigned size) {
  std::memcpy(current->offer, value, size);
  yield(State::Offering);
  return &lanes;
}

/// Clang calls this at the top of each basic block of a shader whose lanes must keep in step.
extern "C" void
__sanitizer_cov_trace_pc() {  // NOLINT(bugprone-reserved-identifier,readability-identifier-naming)
  if (!current) return;
  const auto frame = static_cast<char*>(__builtin_frame_address(0)) - current->stack.get();
  current->place = {frame, reinterpret_cast<std::uintptr_t>(__builtin_return_address(0))};
  yield(State::Ready);
}

}  // namespace stand_in

int main(int /*count*/, char** arguments) {
  using namespace stand_in;
  for (const int trap : {SIGILL, SIGTRAP}) {
    std::signal(trap, [](int) {
      fail("undefined behaviour: an overflow, a zero divisor, or a conversion or index out of range");
    });
  }
  void* library = dlopen(arguments[1], RTLD_LAZY);
  if (!library) fail(dlerror());
  entry_point = reinterpret_cast<void (*)(unsigned*)>(dlsym(library, arguments[2]));
  read_job();
  for (size_t group = 0; group < job.group_count; ++group) {
    run_group(reinterpret_cast<unsigned*>(blocks[1].bytes) + group * job.group_size * job.record_words);
  }
  publish_texels({});
  write_blocks();
}
