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

void* Arena::allocate_from_new_chunk(size_t size) {
  const size_t allowance = cap_ - reserved_;
  if (size > SIZE_MAX / 2) exhausted();
#ifdef REFRACT_POISONS_ARENAS
  // AddressSanitizer sees only chunks, so all that is not handed out is poisoned, with a gap after each
  // block. `end_` stays at `next_`, which sends every allocation here.
  const size_t padded = round_up(size, kAlignment) + 32;
  const auto take = [&] {
    ASAN_UNPOISON_MEMORY_REGION(next_, size);
    end_ = next_ += padded;
    return next_ - padded;
  };
  if (chunks_ && padded <= chunks_->size - (next_ - reinterpret_cast<char*>(chunks_))) return take();
#else
  const size_t padded = round_up(size, kAlignment);
  if (Chunk* spare = spares_; spare && padded <= spare->size) {
    spares_ = spare->older;
    keep_if_roomier(reinterpret_cast<char*>(spare) + padded, spare->size - padded);
    return spare;
  }
#endif
  const size_t needed = sizeof(Chunk) + padded;
  if (needed > allowance) exhausted();

  const size_t small = needed > allocator_.usual_chunk / 8 ? round_up(needed, kPage) : allocator_.usual_chunk;
  const size_t usual = max(needed, reserved_) < kSmallCompile ? small : round_up(needed, kHugePage);
  const size_t chunk_size = max(needed, min(usual, allowance & ~(kAlignment - 1)));
  void* memory = allocator_.allocate(allocator_.context, chunk_size);
  if (!memory) exhausted();
  chunks_ = new (memory) Chunk{chunks_, chunk_size};
  reserved_ += chunk_size;

  char* start = static_cast<char*>(memory);
#ifdef REFRACT_POISONS_ARENAS
  next_ = start + sizeof(Chunk);
  ASAN_POISON_MEMORY_REGION(next_, chunk_size - sizeof(Chunk));
  return take();
#else
  keep_if_roomier(start + needed, chunk_size - needed);
  return start + sizeof(Chunk);
#endif
}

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

bool Arena::try_to(Callback<void()> action) {
  std::jmp_buf target;
  std::jmp_buf* const outer_target = exhaustion_target_;
  exhaustion_target_ = &target;
  const bool has_finished =
      run_until_jump(target, [](void* callback) { (*static_cast<Callback<void()>*>(callback))(); }, &action);
  exhaustion_target_ = outer_target;
  return has_finished;
}

void Arena::exhausted() {
  if (exhaustion_target_) std::longjmp(*exhaustion_target_, 1);
  std::abort();
}

}  // namespace refract
