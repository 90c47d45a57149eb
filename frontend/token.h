#pragma once

#include <bit>

#include "frontend/grammar.h"  // Generated: the grammar lists the kinds of token.
#include "support/loc.h"
#include "support/name.h"
#include "support/vec.h"

namespace refract::frontend {

/// A `TOKEN_` constant.
using TokenKind = u8;

struct Token {
  enum Flag : u8 {
    kStartsLine = 1,
    kFollowsSpace = 2,
    /// Met inside its own macro's expansion, so never expanded again (C11 6.10.3.4).
    kPainted = 4,
    /// The `#pragma pack_matrix` in force.
    kRowMajor = 8,
    kColumnMajor = 16,
  };
  static constexpr u8 kSpacing = kStartsLine | kFollowsSpace;
  static constexpr size_t kMaxLength = UINT16_MAX;

  Token() : Token(TOKEN_END, {}) {}
  Token(TokenKind of_kind, Loc at) : Token(of_kind, 0, 0, at, nullptr) {}
  Token(TokenKind of_kind, u8 with_flags, u16 of_length, Loc at, const char* first)
      : kind(of_kind), flags(with_flags), length(of_length), loc(at), name(std::bit_cast<Name>(first)) {}

  TokenKind kind;
  u8 flags;
  u16 length;
  Loc loc;
  /// For a word. Any other token keeps its text's address here: a union would keep tokens out of registers.
  Name name;

  /// Identifiers and keywords, before and after classification.
  bool is_word() const { return kind >= TOKEN_WORD; }
  bool is_word(string_view wanted) const { return is_word() && name == wanted; }
  bool has(u8 any_of) const { return (flags & any_of) != 0; }
  string_view spelling() const {
    return is_word() ? name.text() : string_view(std::bit_cast<const char*>(name), length);
  }
};

/// Something known about every name, found without hashing.
template <typename T>
class NameTable {
 public:
  explicit NameTable(Arena& arena) : entries_(arena) {}

  T& operator[](Name name) {
    if (name.id() >= entries_.size()) entries_.resize(round_up(name.id() + 1, u32{256}));
    return entries_[name.id()];
  }

  T get(Name name) const { return name.id() < entries_.size() ? entries_[name.id()] : T{}; }

 private:
  Vec<T> entries_;
};

}  // namespace refract::frontend
