#pragma once

#include "support/arena.h"
#include "support/spin_lock.h"

namespace refract {

/// Hands one arena's chunks to the next, on any thread, as fresh memory costs a page fault for every 4 KiB.
class ChunkPool {
 public:
  explicit ChunkPool(Allocator source) : source_(source) {}

  Allocator allocator() {
    return {[](void* pool, size_t size) { return static_cast<ChunkPool*>(pool)->allocate(size); },
            [](void* pool, void* block, size_t size) { static_cast<ChunkPool*>(pool)->release(block, size); },
            this};
  }

  /// Not a destructor, since running out of memory jumps over those.
  void drain() {
    for (size_t size = Arena::kPage; is_pooled(size); size += Arena::kPage) {
      while (void* chunk = take_spare(size)) source_.release(source_.context, chunk, size);
    }
  }

 private:
  static constexpr size_t kSizes = 64;

  struct Spare {
    Spare* next;
  };

  static bool is_pooled(size_t size) { return size % Arena::kPage == 0 && size / Arena::kPage < kSizes; }

  void* take_spare(size_t size) {
    Spare*& spares = spares_[size / Arena::kPage];
    Spare* spare = nullptr;
    lock_.hold([&] {
      spare = spares;
      if (spare) spares = spare->next;
    });
    return spare;
  }

  void* allocate(size_t size) {
    void* spare = is_pooled(size) ? take_spare(size) : nullptr;
    return spare ? spare : source_.allocate(source_.context, size);
  }

  void release(void* block, size_t size) {
    if (!is_pooled(size)) return source_.release(source_.context, block, size);
    Spare*& spares = spares_[size / Arena::kPage];
    lock_.hold([&] { spares = new (block) Spare{spares}; });
  }

  Allocator source_;
  Spare* spares_[kSizes] = {};
  SpinLock lock_;
};

}  // namespace refract
