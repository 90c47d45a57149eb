#pragma once

#include "support/arena.h"

namespace refract {

constexpr u32 hash_of(u64 value) { return static_cast<u32>((value * 0x9E3779B97F4A7C15U) >> 32); }
inline u32 hash_of(const void* pointer) { return hash_of(u64{reinterpret_cast<std::uintptr_t>(pointer)}); }
constexpr u32 hash_combine(u32 first, u32 second) { return hash_of((u64{first} << 32 | second) ^ first); }

/// By bytes, so that tables can be built at compile time. `hash_by_words` is for long texts and hot paths.
constexpr u32 hash_of(string_view text) {
  u32 hash = 2166136261U;  // FNV-1a
  for (const char c : text) hash = (hash ^ static_cast<u8>(c)) * 16777619U;
  return hash;
}

/// A key made of two others.
template <typename First, typename Second>
struct Pair {
  First first;
  Second second;

  bool operator==(const Pair&) const = default;
};

template <typename First, typename Second>
u32 hash_of(const Pair<First, Second>& pair) {
  return hash_combine(hash_of(pair.first), hash_of(pair.second));
}

/// A hash table in an arena, for keys that have `==` and `hash_of`. It cannot be
/// iterated, so addresses never decide the order of any output.
template <typename Key, typename Value>
class Map {
 public:
  explicit Map(Arena& arena) : arena_(&arena) {}
  Map(const Map&) = delete;
  Map& operator=(const Map&) = delete;
  Map(Map&&) noexcept = default;
  Map& operator=(Map&&) noexcept = default;
  ~Map() = default;

  u32 size() const { return size_; }

  Value* find(const Key& key) const {
    if (size_ == 0) return nullptr;
    Slot& slot = slot_for(key, tag_of(key));
    return slot.tag ? &slot.value : nullptr;
  }

  bool contains(const Key& key) const { return find(key) != nullptr; }

  /// The value for `key`, or a value-initialized one.
  Value get(const Key& key) const {
    const Value* found = find(key);
    return found ? *found : Value{};
  }

  /// Adds the key if it is missing. The reference is good until the next key is added.
  [[gnu::noinline]] Value& operator[](const Key& key) {
    if (size_t{size_} * 4 >= slots_.size() * 3) grow();
    const u32 tag = tag_of(key);
    Slot& slot = slot_for(key, tag);
    if (!slot.tag) {
      slot.tag = tag;
      slot.key = key;
      ++size_;
    }
    return slot.value;
  }

 private:
  struct Slot {
    Key key;
    Value value;
    u32 tag;  // The hash with its top bit set; zero in an empty slot.
  };

  static u32 tag_of(const Key& key) { return hash_of(key) | 0x80000000U; }

  Slot& slot_for(const Key& key, u32 tag) const {
    const size_t mask = slots_.size() - 1;
    for (size_t i = tag & mask;; i = (i + 1) & mask) {
      Slot& slot = slots_[i];
      if (!slot.tag || (slot.tag == tag && slot.key == key)) return slot;
    }
  }

  [[gnu::noinline]] void grow() {
    const std::span<Slot> old = slots_;
    slots_ = arena_->array<Slot>(max(old.size() * 2, size_t{4}));
    for (const Slot& slot : old) {
      if (slot.tag) slot_for(slot.key, slot.tag) = slot;
    }
  }

  Arena* arena_;
  std::span<Slot> slots_;
  u32 size_ = 0;
};

template <typename Key>
class Set {
 public:
  explicit Set(Arena& arena) : members_(arena) {}

  /// True if the key was not yet a member.
  bool add(const Key& key) {
    bool& is_member = members_[key];
    const bool is_new = !is_member;
    is_member = true;
    return is_new;
  }

  bool contains(const Key& key) const { return members_.contains(key); }
  u32 size() const { return members_.size(); }

 private:
  Map<Key, bool> members_;
};

}  // namespace refract
