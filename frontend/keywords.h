#pragma once

#include "frontend/ast.h"
#include "frontend/token.h"

namespace refract::frontend {

struct Keyword {
  /// Where the word is a keyword. Anywhere else it is free for the user's names.
  enum class When : u8 { Always, BeforeWord, BeforeParenthesis, InContext };

  string_view spelling;
  TokenKind kind;
  When when = When::Always;
  ast::Modifiers modifiers;
};

/// Finds the keyword that a name spells, or null, comparing text only the first time.
class Keywords {
 public:
  explicit Keywords(Arena& arena) : rows_(arena) {}

  const Keyword* find(Name name) { return rows_.get(name) == kNone ? nullptr : look_up(name); }

 private:
  static constexpr u8 kUnseen = 0;
  static constexpr u8 kNone = UINT8_MAX;

  const Keyword* look_up(Name name);

  NameTable<u8> rows_;  // Counted from one.
};

}  // namespace refract::frontend
