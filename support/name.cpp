#include "support/name.h"

#include "support/short_text.h"

namespace refract {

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
