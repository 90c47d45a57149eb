#pragma once

#include "support/context.h"

namespace refract::backend {

/// A fixed set of words, hashed while the compiler is built.
class WordSet {
 public:
  /// Each word is followed by one space.
  consteval WordSet(const char* words) : words_(words) {
    for (u32 start = 0, end = 0; words[end]; ++end) {
      if (words[end] != ' ') continue;
      u32 slot = hash_of(string_view(words + start, end - start)) % kSlots;
      while (starts_[slot]) slot = (slot + 1) % kSlots;
      starts_[slot] = static_cast<u16>(start + 1);
      start = end + 1;
    }
  }

  bool contains(string_view word) const;

 private:
  static constexpr u32 kSlots = 1024;

  const char* words_;
  u16 starts_[kSlots] = {};  // One past where a word starts; zero in an empty slot.
};

struct NamingRules {
  /// Legal nowhere.
  const WordSet* keywords = nullptr;
  /// Legal for a member, but would hide something that printed code may use.
  const WordSet* builtins = nullptr;
  /// A name that starts with one of these, such as `gl_`, gets a letter in front.
  List<string_view> reserved_prefixes;
};

/// Turns the author's names into legal, distinct identifiers, changing as few as it can:
/// `Light::color` becomes `Light_color`, the keyword `filter` becomes `filter_`, and a second
/// `i` becomes `i_1`. Nothing is ever shadowed, and no name has `__` in it.
class Namer {
 public:
  Namer(Context& context, const NamingRules& rules);

  /// A name of its own, until the scope that is open ends. An empty hint gives `tmp`, `tmp_1`...
  Name declare(Name hint);
  Name declare(string_view hint) { return declare(context_.names.intern(hint)); }
  /// Keeps later declarations away from a name that must be spelled just so.
  void reserve(Name name);

  /// Names for the members of one struct.
  List<Name> members(List<Name> hints);

  u32 open_scope() const { return declared_.size(); }
  void close_scope(u32 scope);

 private:
  struct Declaration {
    Name name;
    Name stem;
    u32 suffix_before;
  };

  Name legal_stem(Name hint, bool is_member) const;
  Name with_suffix(Name stem, u32 suffix) const;

  Context& context_;
  NamingRules rules_;
  Map<Name, bool> is_taken_;
  Map<Name, u32> last_suffix_;
  Vec<Declaration> declared_;
};

}  // namespace refract::backend
