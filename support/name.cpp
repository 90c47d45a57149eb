#include "support/name.h"

#include "support/short_text.h"

namespace refract {

namespace {

/// Every word of the source comes through here, so these take eight bytes at a step. The last may overlap.
u64 step_of(string_view text, size_t at) {
  return word_at<u64>(text.data() + min(at, text.size() - sizeof(u64)));
}

u32 hash_by_words(string_view text) {
  if (text.size() <= sizeof(u64)) return hash_of(packed_short_text(text) + text.size());
  u64 hash = text.size();
  for (size_t at = 0; at < text.size(); at += sizeof(u64)) {
    hash = (hash ^ step_of(text, at)) * 0x9E3779B97F4A7C15U;
    hash ^= hash >> 32;
  }
  return hash_of(hash);
}

bool are_equal(string_view a, string_view b) {
  if (a.size() != b.size()) return false;
  if (a.size() <= sizeof(u64)) return packed_short_text(a) == packed_short_text(b);
  for (size_t at = 0; at < a.size(); at += sizeof(u64)) {
    if (step_of(a, at) != step_of(b, at)) return false;
  }
  return true;
}

}  // namespace

Name Names::intern(string_view spelling) {
  if (size_t{size_} * 4 >= slots_.size() * 3) grow();
  const u32 hash = hash_by_words(spelling);
  const size_t mask = slots_.size() - 1;
  size_t i = hash & mask;
  for (; slots_[i]; i = (i + 1) & mask) {
    if (hashes_[i] == hash && are_equal(slots_[i].text(), spelling)) return slots_[i];
  }
  auto* entry = new (arena_.allocate(sizeof(Name::Entry) + spelling.size()))
      Name::Entry{size_++, static_cast<u32>(spelling.size())};
  copy_text(reinterpret_cast<char*>(entry + 1), spelling);
  hashes_[i] = hash;
  return slots_[i] = Name(entry);
}

void Names::grow() {
  const std::span<Name> old_slots = slots_;
  const std::span<u32> old_hashes = hashes_;
  const size_t capacity = max(old_slots.size() * 4, size_t{256});
  slots_ = arena_.array<Name>(capacity);
  hashes_ = arena_.array<u32>(capacity);
  for (size_t old = 0; old < old_slots.size(); ++old) {
    if (!old_slots[old]) continue;
    size_t i = old_hashes[old] & (capacity - 1);
    while (slots_[i]) i = (i + 1) & (capacity - 1);
    slots_[i] = old_slots[old];
    hashes_[i] = old_hashes[old];
  }
}

}  // namespace refract
