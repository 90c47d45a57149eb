#pragma once

#include "support/base.h"

namespace refract {

/// A hash index, built by the C++ compiler, over a table whose rows have a `spelling`.
template <typename Row, size_t Count>
class SpellingIndex {
 public:
  consteval explicit SpellingIndex(const Row (&rows)[Count]) : rows_(rows) {
    for (size_t row = 0; row < Count; ++row) {
      u8 slot = first_slot(rows[row].spelling);
      while (slots_[slot] != 0) ++slot;
      slots_[slot] = static_cast<u8>(row + 1);
    }
  }

  constexpr const Row* find(string_view spelling) const {
    if (spelling.empty()) return nullptr;
    for (u8 slot = first_slot(spelling); slots_[slot] != 0; ++slot) {
      const Row& row = rows_[slots_[slot] - 1];
      if (row.spelling == spelling) return &row;
    }
    return nullptr;
  }

 private:
  static constexpr size_t kSlots = 256;
  static_assert(Count <= kSlots / 2);

  static constexpr u8 first_slot(string_view text) {
    const auto byte = [&](size_t index) { return size_t{static_cast<u8>(text[index])}; };
    return static_cast<u8>(text.size() * 29 + byte(0) * 11 + byte(text.size() / 2) * 5 +
                           byte(text.size() - 1));
  }

  const Row* rows_;
  u8 slots_[kSlots] = {};
};

}  // namespace refract
