#pragma once

#include "support/arena.h"

namespace refract {

/// A growable array in an arena. A `List` taken from it stays readable after it grows or dies.
template <typename T>
class Vec {
 public:
  explicit Vec(Arena& arena) : arena_(&arena) {}
  Vec(Arena& arena, List<T> items) : arena_(&arena) { append(items); }
  Vec(const Vec&) = delete;
  Vec& operator=(const Vec&) = delete;
  Vec(Vec&&) noexcept = default;
  Vec& operator=(Vec&&) noexcept = default;
  ~Vec() = default;

  u32 size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T* data() const { return items_; }
  T* begin() const { return items_; }
  T* end() const { return items_ + size_; }
  List<T> list() const { return {items_, size_t{size_}}; }

  T& operator[](size_t index) const {
    assert(index < size_);
    return items_[index];
  }
  T& back() const { return (*this)[size_ - 1]; }

  T& push(T item) {
    if (size_ == capacity_) reserve(size_t{size_} + 1);
    return *new (items_ + size_++) T(static_cast<T&&>(item));
  }

  void append(List<T> items) {
    reserve(size_ + items.size());
    for (const T& item : items) new (items_ + size_++) T(item);
  }

  void insert(u32 index, T item) {
    push(item);
    for (u32 i = size_ - 1; i > index; --i) items_[i] = items_[i - 1];
    items_[index] = item;
  }

  T pop() {
    assert(size_ > 0);
    return static_cast<T&&>(items_[--size_]);
  }

  /// New elements are value-initialized.
  void resize(size_t size) {
    reserve(size);
    for (T *item = items_ + size_, *last = items_ + size; item < last; ++item) new (item) T{};
    size_ = static_cast<u32>(size);
  }

  void truncate(u32 size) { size_ = min(size_, size); }
  void clear() { size_ = 0; }

  template <typename Predicate>
  void remove_if(Predicate should_remove) {
    u32 kept = 0;
    for (T& item : *this) {
      if (!should_remove(item)) items_[kept++] = static_cast<T&&>(item);
    }
    size_ = kept;
  }

  void reserve(size_t wanted) {
    static_assert(std::is_trivially_destructible_v<T>);
    if (wanted <= capacity_) return;
    items_ = static_cast<T*>(arena_->grow_array(static_cast<void*>(items_), capacity_, wanted, sizeof(T)));
  }

  Arena& arena() const { return *arena_; }

 private:
  Arena* arena_;
  T* items_ = nullptr;
  u32 size_ = 0;
  u32 capacity_ = 0;
};

}  // namespace refract

template <typename T>
inline constexpr bool std::ranges::enable_borrowed_range<refract::Vec<T>> = true;
