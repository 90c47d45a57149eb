#pragma once

#include <csetjmp>
#include <cstring>
#include <new>
#include <type_traits>

#include "support/base.h"

namespace refract {

/// Linux can map this much with one page fault.
constexpr size_t kHugePage = size_t{2} << 20;

/// Where an arena gets its chunks. `allocate` returns null when it has none to give.
struct Allocator {
  void* (*allocate)(void* context, size_t size);
  void (*release)(void* context, void* block, size_t size);
  void* context;
  size_t usual_chunk = size_t{64} << 10;

  static Allocator system();
};

/// Owns all the memory of one compile. Nothing in it is freed or destroyed
/// singly, so running out can leave every caller at once, by `longjmp`.
class Arena {
 public:
  static constexpr size_t kAlignment = 8;
  /// A chunk's size is a multiple of this, unless the cap is near.
  static constexpr size_t kPage = 4096;
  /// A compile that outgrows this goes on in chunks of whole huge pages.
  static constexpr size_t kSmallCompile = size_t{3} << 20;

  explicit Arena(Allocator allocator = Allocator::system(), size_t cap = SIZE_MAX)
      : allocator_(allocator), cap_(cap) {}
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  ~Arena();

  /// Runs `action`, and gives false if the allocator or the cap refused meanwhile. That jumps
  /// straight back here, so nothing in between may need a destructor. Outside this call it aborts.
  bool try_to(Callback<void()> action) { return run_within(SIZE_MAX, action) == Ending::Finished; }
  [[noreturn]] void exhausted() { leave(Ending::OutOfMemory); }

  enum class Ending : u8 { Finished, OutOfMemory, OverBudget, Abandoned };
  /// The same, but it also ends an action that takes more than `budget` further bytes.
  Ending run_within(size_t budget, Callback<void()> action);
  [[noreturn]] void leave(Ending ending);

  /// Runs `action` with an arena that borrows from this one, and then reuses what that took.
  void with_scratch(Callback<void(Arena&)> action);

  void* allocate(size_t size) {
    if (size > static_cast<size_t>(end_ - next_)) return allocate_from_new_chunk(size);
    void* block = next_;
    next_ += round_up(size, kAlignment);
    return block;
  }

  /// Resizes in place when `block` is the latest allocation, and copies otherwise.
  /// The old block stays readable either way.
  void* grow(void* block, size_t old_size, size_t new_size);

  /// The same for an array, whose `capacity` at least doubles. One copy of this serves every `Vec`.
  void* grow_array(void* items, u32& capacity, size_t wanted, size_t element_size);

  template <typename T, typename... Args>
  T* make(Args&&... args) {
    static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= kAlignment);
    return new (allocate(sizeof(T))) T{static_cast<Args&&>(args)...};
  }

  /// `count` value-initialized elements.
  template <typename T>
  std::span<T> array(size_t count) {
    static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= kAlignment);
    T* items = static_cast<T*>(allocate(bytes_for(count, sizeof(T))));
    for (size_t i = 0; i < count; ++i) new (items + i) T{};
    return {items, count};
  }

  template <typename T>
  std::span<T> copy(List<T> items) {
    static_assert(std::is_trivially_copyable_v<T>);
    return {static_cast<T*>(copy_bytes(items.data(), items.size_bytes())), items.size()};
  }

  string_view copy(string_view text) {
    return {static_cast<const char*>(copy_bytes(text.data(), text.size())), text.size()};
  }

  size_t bytes_for(size_t count, size_t element_size) {
    if (count > SIZE_MAX / 2 / element_size) exhausted();
    return count * element_size;
  }

  Allocator allocator() const { return allocator_; }

 private:
  struct Chunk;

  void* allocate_from_new_chunk(size_t size);
  /// Gives the chunk's room, which is at least `size`.
  std::span<char> add_chunk(size_t size);
  /// After a large block, small ones go on filling whichever has more room: the rest of its chunk, or the old
  /// one.
  void keep_if_roomier(char* rest, size_t size);
  void* copy_bytes(const void* bytes, size_t size);

  char* next_ = nullptr;
  char* end_ = nullptr;
  Chunk* chunks_ = nullptr;
  Chunk* spares_ = nullptr;  // Parts of `chunks_` that a scratch arena gave back.
  Allocator allocator_;
  size_t cap_;
  size_t reserved_ = 0;
  size_t budget_end_ = SIZE_MAX;
  std::jmp_buf* exit_ = nullptr;
  Ending ending_ = Ending::Finished;
};

}  // namespace refract
