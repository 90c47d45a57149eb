#pragma once

#include <cstring>

#include "support/map.h"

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

/// Eight bytes of a longer text. Its last step may overlap the one before.
inline u64 step_of(string_view text, size_t at) {
  return word_at<u64>(text.data() + min(at, text.size() - sizeof(u64)));
}

inline u32 hash_by_words(string_view text) {
  if (text.size() <= sizeof(u64)) return hash_of(packed_short_text(text) + text.size());
  u64 hash = text.size();
  for (size_t at = 0; at < text.size(); at += sizeof(u64)) {
    hash = (hash ^ step_of(text, at)) * 0x9E3779B97F4A7C15U;
    hash ^= hash >> 32;
  }
  return hash_of(hash);
}

inline bool are_equal(string_view a, string_view b) {
  if (a.size() != b.size()) return false;
  if (a.size() <= sizeof(u64)) return packed_short_text(a) == packed_short_text(b);
  for (size_t at = 0; at < a.size(); at += sizeof(u64)) {
    if (step_of(a, at) != step_of(b, at)) return false;
  }
  return true;
}

}  // namespace refract
