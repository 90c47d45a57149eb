#include "support/arena.h"

#include <cstdlib>

namespace refract {

namespace {

constexpr size_t kSmallestChunk = size_t{64} << 10;
constexpr size_t kLargestChunk = size_t{4} << 20;

}  // namespace

struct alignas(Arena::kAlignment) Arena::Chunk {
  Chunk* older;
  size_t size;
};

Allocator Allocator::system() {
  return {.allocate = [](void*, size_t size) { return std::malloc(size); },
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

  const size_t usual = min(min(max(reserved_, kSmallestChunk), kLargestChunk), allowance & ~(kAlignment - 1));
  const size_t chunk_size = max(needed, usual);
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
