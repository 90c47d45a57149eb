#pragma once

#include "support/map.h"

namespace refract {

/// An interned identifier: equal spellings are equal pointers. The default is "no name".
class Name {
 public:
  constexpr Name() = default;

  explicit operator bool() const { return entry_ != nullptr; }
  bool operator==(const Name&) const = default;
  bool operator==(string_view spelling) const { return text() == spelling; }

  string_view text() const {
    return entry_ ? string_view(reinterpret_cast<const char*>(entry_ + 1), entry_->length) : string_view();
  }

  /// Counts up from zero within one `Names`, so tables about names can be arrays.
  u32 id() const { return entry_->id; }

 private:
  friend class Names;

  struct Entry {
    u32 id;
    u32 length;  // The characters follow the entry.
  };

  explicit Name(const Entry* entry) : entry_(entry) {}

  const Entry* entry_ = nullptr;
};

inline u32 hash_of(Name name) { return name ? hash_of(u64{name.id()}) : 0; }

class Names {
 public:
  explicit Names(Arena& arena) : arena_(arena) {}

  Name intern(string_view spelling);
  u32 size() const { return size_; }

 private:
  void grow();

  Arena& arena_;
  std::span<u32> hashes_;
  std::span<Name> slots_;
  u32 size_ = 0;
};

}  // namespace refract
