#include "support/arena.h"

#ifdef __linux__
#include <sys/mman.h>
#endif

#include <cstdlib>

#include "support/short_text.h"

#ifdef REFRACT_POISONS_ARENAS
#include <sanitizer/asan_interface.h>
#endif

namespace refract {

namespace {

void* allocate_from_system(void* /*context*/, size_t size) {
#ifdef __linux__
  // A large compile spends more time faulting in small pages than parsing.
  if (size % kHugePage == 0) {
    void* block = std::aligned_alloc(kHugePage, size);
    if (block) madvise(block, size, MADV_HUGEPAGE);
    return block;
  }
#endif
  return std::malloc(size);
}

#ifndef __wasm__  // There the host has it.
bool run_until_jump(std::jmp_buf target, void (*action)(void*), void* context) {
  if (setjmp(target)) return false;
  action(context);
  return true;
}
#endif

}  // namespace

struct alignas(Arena::kAlignment) Arena::Chunk {
  Chunk* older;
  size_t size;
};

Allocator Allocator::system() {
  return {.allocate = allocate_from_system,
          .release = [](void*, void* block, size_t) { std::free(block); },
          .context = nullptr,
          // Untouched pages cost nothing, and glibc keeps a heap this large for the next compile.
          .usual_chunk = size_t{1536} << 10};
}

Arena::~Arena() {
  while (Chunk* chunk = chunks_) {
    chunks_ = chunk->older;
#ifdef REFRACT_POISONS_ARENAS
    ASAN_UNPOISON_MEMORY_REGION(chunk, chunk->size);
#endif
    allocator_.release(allocator_.context, chunk, chunk->size);
  }
}

std::span<char> Arena::add_chunk(size_t size) {
  const size_t allowance = min(cap_, budget_end_) - reserved_;
  const size_t needed = sizeof(Chunk) + size;
  if (needed > allowance) leave(budget_end_ < cap_ ? Ending::OverBudget : Ending::OutOfMemory);

  const size_t small = needed > allocator_.usual_chunk / 8 ? round_up(needed, kPage) : allocator_.usual_chunk;
  // Aligning a chunk wastes address space, so they get longer as they get many.
  const size_t large = round_up(max(needed, min(reserved_ / 4, 16 * kHugePage)), kHugePage);
  const size_t usual = max(needed, reserved_) < kSmallCompile ? small : large;
  const size_t chunk_size = max(needed, min(usual, allowance & ~(kAlignment - 1)));
  void* memory = allocator_.allocate(allocator_.context, chunk_size);
  if (!memory) exhausted();
  chunks_ = new (memory) Chunk{chunks_, chunk_size};
  reserved_ += chunk_size;
  return {reinterpret_cast<char*>(chunks_ + 1), chunk_size - sizeof(Chunk)};
}

#ifdef REFRACT_POISONS_ARENAS

// AddressSanitizer sees only chunks, so all that is not handed out is poisoned, with a gap after each
// block. `end_` stays at `next_`, which sends every allocation here.
void* Arena::allocate_from_new_chunk(size_t size) {
  if (size > SIZE_MAX / 2) exhausted();
  const size_t padded = round_up(size, kAlignment) + 32;
  if (!chunks_ || padded > chunks_->size - (next_ - reinterpret_cast<char*>(chunks_))) {
    const std::span<char> room = add_chunk(padded);
    ASAN_POISON_MEMORY_REGION(room.data(), room.size());
    next_ = room.data();
  }
  ASAN_UNPOISON_MEMORY_REGION(next_, size);
  end_ = next_ += padded;
  return next_ - padded;
}

#else

void* Arena::allocate_from_new_chunk(size_t size) {
  if (size > SIZE_MAX / 2) exhausted();
  const size_t padded = round_up(size, kAlignment);
  std::span<char> room;
  if (spares_ && padded <= spares_->size) {
    room = {reinterpret_cast<char*>(spares_), spares_->size};
    spares_ = spares_->older;
  } else {
    room = add_chunk(padded);
  }
  keep_if_roomier(room.data() + padded, room.size() - padded);
  return room.data();
}

#endif

void Arena::keep_if_roomier(char* rest, size_t size) {
  if (size < static_cast<size_t>(end_ - next_)) return;
  next_ = rest;
  end_ = rest + size;
}

void Arena::with_scratch(Callback<void(Arena&)> action) {
  constexpr size_t kScratchChunk = size_t{192} << 10;  // Room for the tables that later passes put there.
  const Allocator lender{[](void* self, size_t size) { return static_cast<Arena*>(self)->allocate(size); },
                         [](void* self, void* block, size_t size) {
                           Chunk*& spares = static_cast<Arena*>(self)->spares_;
                           spares = new (block) Chunk{spares, size};
                         },
                         this, kScratchChunk};
  // Not a local, since running out of memory jumps over destructors.
  auto* scratch = new (allocate(sizeof(Arena))) Arena(lender);
  action(*scratch);
  scratch->~Arena();
}

void* Arena::grow(void* block, size_t old_size, size_t new_size) {
  char* start = static_cast<char*>(block);
  const bool is_latest = start && start + round_up(old_size, kAlignment) == next_;
  if (is_latest && new_size <= static_cast<size_t>(end_ - start)) {
    next_ = start + round_up(new_size, kAlignment);
    return block;
  }
  void* moved = allocate(new_size);
  copy_text(static_cast<char*>(moved), {start, old_size});
  return moved;
}

void* Arena::grow_array(void* items, u32& capacity, size_t wanted, size_t element_size) {
  const size_t grown = max(wanted, max(size_t{capacity} * 2, size_t{4}));
  if (grown > UINT32_MAX) exhausted();
  items = grow(items, capacity * element_size, bytes_for(grown, element_size));
  capacity = static_cast<u32>(grown);
  return items;
}

void* Arena::copy_bytes(const void* bytes, size_t size) {
  if (size == 0) return nullptr;
  char* copy = static_cast<char*>(allocate(size));
  copy_text(copy, {static_cast<const char*>(bytes), size});
  return copy;
}

Arena::Ending Arena::run_within(size_t budget, Callback<void()> action) {
  std::jmp_buf target;
  std::jmp_buf* const outer_exit = exit_;
  const size_t outer_budget_end = budget_end_;
  exit_ = &target;
  budget_end_ = reserved_ + min(budget, outer_budget_end - reserved_);
  const bool has_finished =
      run_until_jump(target, [](void* callback) { (*static_cast<Callback<void()>*>(callback))(); }, &action);
  exit_ = outer_exit;
  budget_end_ = outer_budget_end;
  return has_finished ? Ending::Finished : ending_;
}

void Arena::leave(Ending ending) {
  ending_ = ending;
  if (exit_) std::longjmp(*exit_, 1);
  std::abort();
}

}  // namespace refract
