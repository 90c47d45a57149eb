#include "driver/cli/first_memory.h"

#if defined(__linux__) && !defined(REFRACT_POISONS_ARENAS)

#include <sys/mman.h>

#include <atomic>

namespace refract {

namespace {

char storage[kHugePage + Arena::kSmallCompile];  // Aligning it by declaration would pad the program's file.
std::atomic<size_t> taken;

size_t offset_in(const void* page, const void* block) {
  return reinterpret_cast<std::uintptr_t>(block) - reinterpret_cast<std::uintptr_t>(page);
}

void* allocate(void* page, size_t size) {
  const size_t padded = round_up(size, Arena::kAlignment);
  for (size_t offset = taken; size < kHugePage && size <= Arena::kSmallCompile - offset;) {
    if (!taken.compare_exchange_weak(offset, offset + padded)) continue;
#ifdef MADV_POPULATE_WRITE
    // Past the huge page, one call maps what would take a fault for each small one.
    if (const size_t start = max(offset / Arena::kPage * Arena::kPage, kHugePage); start < offset + padded)
      madvise(static_cast<char*>(page) + start, offset + padded - start, MADV_POPULATE_WRITE);
#endif
    return static_cast<char*>(page) + offset;
  }
  return Allocator::system().allocate(nullptr, size);
}

void release(void* page, void* block, size_t size) {
  if (offset_in(page, block) >= Arena::kSmallCompile) Allocator::system().release(nullptr, block, size);
}

}  // namespace

Allocator first_memory() {
  char* page = storage + (offset_in(storage, nullptr) % kHugePage);
  madvise(page, kHugePage, MADV_HUGEPAGE);
  return {allocate, release, page};
}

}  // namespace refract

#else

refract::Allocator refract::first_memory() { return Allocator::system(); }

#endif
