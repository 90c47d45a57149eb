#include "support/arena.h"

#ifdef __linux__
#include <sys/mman.h>
#endif

#include <cstdlib>

namespace refract {

namespace {

constexpr size_t kSmallestChunk = size_t{64} << 10;
/// A compile that outgrows this goes on in chunks of whole huge pages.
constexpr size_t kSmallCompile = size_t{2} << 20;
constexpr size_t kHugePage = size_t{2} << 20;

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

}  // namespace

struct alignas(Arena::kAlignment) Arena::Chunk {
  Chunk* older;
  size_t size;
};

Allocator Allocator::system() {
  return {.allocate = allocate_from_system,
          .release = [](void*, void* block, size_t) { std::free(block); },
          .context = nullptr};
}

Arena::~Arena() {
  while (Chunk* chunk = chunks_) {
    chunks_ = chunk->older;
    allocator_.release(allocator_.context, chunk, chunk->size);
  }
}

void* Arena::allocate_from_new_chunk(size_t size) {
  const size_t allowance = cap_ - reserved_;
  if (size > SIZE_MAX / 2) exhausted();
  const size_t needed = sizeof(Chunk) + round_up(size, kAlignment);
  if (needed > allowance) exhausted();

  const size_t usual =
      max(needed, reserved_) < kSmallCompile ? max(reserved_, kSmallestChunk) : round_up(needed, kHugePage);
  const size_t chunk_size = max(needed, min(usual, allowance & ~(kAlignment - 1)));
  void* memory = allocator_.allocate(allocator_.context, chunk_size);
  if (!memory) exhausted();
  chunks_ = new (memory) Chunk{chunks_, chunk_size};
  reserved_ += chunk_size;

  // A large block gets a chunk to itself, and small ones go on filling the roomier chunk.
  char* start = static_cast<char*>(memory);
  if (chunk_size - needed >= static_cast<size_t>(end_ - next_)) {
    next_ = start + needed;
    end_ = start + chunk_size;
  }
  return start + sizeof(Chunk);
}

void* Arena::grow(void* block, size_t old_size, size_t new_size) {
  char* start = static_cast<char*>(block);
  const bool is_latest = start && start + round_up(old_size, kAlignment) == next_;
  if (is_latest && new_size <= static_cast<size_t>(end_ - start)) {
    next_ = start + round_up(new_size, kAlignment);
    return block;
  }
  void* moved = allocate(new_size);
  if (start) std::memcpy(moved, start, old_size);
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
  return size == 0 ? nullptr : std::memcpy(allocate(size), bytes, size);
}

bool Arena::try_to(Callback<void()> action) {
  std::jmp_buf target;
  std::jmp_buf* const outer_target = exhaustion_target_;
  exhaustion_target_ = &target;
  if (setjmp(target)) {
    exhaustion_target_ = outer_target;
    return false;
  }
  action();
  exhaustion_target_ = outer_target;
  return true;
}

void Arena::exhausted() {
  if (exhaustion_target_) std::longjmp(*exhaustion_target_, 1);
  std::abort();
}

}  // namespace refract
