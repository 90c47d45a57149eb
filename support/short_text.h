#pragma once

#include <cstring>

#include "support/base.h"

/// Most words are so short that calling the C library costs more than the work. These take a text of one
/// to two machine words as its first and its last, which overlap.
namespace refract {

template <typename Word>
Word word_at(const char* bytes) {
  Word word;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

inline void copy_text(char* to, string_view text) {
  const size_t size = text.size();
  const auto copy_ends = [&](size_t width) {
    std::memcpy(to, text.data(), width);
    std::memcpy(to + size - width, text.data() + size - width, width);
  };
  if (size < 4) {
    if (size == 0) return;
    copy_ends(1);
    to[size / 2] = text[size / 2];
  } else if (size <= 8) {
    copy_ends(4);
  } else if (size <= 16) {
    copy_ends(8);
  } else if (size <= 32) {
    copy_ends(16);
  } else {
    std::memcpy(to, text.data(), size);
  }
}

/// Holds every byte of a text of up to 8, and so identifies it among those of its size.
inline u64 packed_short_text(string_view text) {
  const size_t size = text.size();
  if (size >= 4) return word_at<u32>(text.data()) | u64{word_at<u32>(text.data() + size - 4)} << 32;
  const auto byte = [&](size_t index) { return u64{static_cast<u8>(text[index])}; };
  return size == 0 ? 0 : byte(0) | byte(size / 2) << 8 | byte(size - 1) << 16;
}

}  // namespace refract
