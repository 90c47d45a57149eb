#include "backends/common/namer.h"

namespace refract::backend {
namespace {

/// GLSL's names end at 1024 characters, prefixes and suffixes included.
constexpr size_t kMaxStemLength = 992;

bool is_letter_or_digit(char c) { return is_digit(c) || (to_lower(c) >= 'a' && to_lower(c) <= 'z'); }

/// Letters and digits, with single underscores between them or in front.
bool is_plain(string_view text) {
  char previous = 0;
  for (const char c : text) {
    if (!is_letter_or_digit(c) && (c != '_' || previous == '_')) return false;
    previous = c;
  }
  return !text.empty() && text != "_" && !is_digit(text[0]);
}

string_view made_plain(Arena& arena, string_view text) {
  Text plain(arena);
  bool is_after_gap = false;
  for (const char c : text) {
    if (is_letter_or_digit(c)) {
      if (plain.empty() && is_digit(c)) plain << 'v';
      if (is_after_gap && !plain.empty()) plain << '_';
      plain << c;
    }
    is_after_gap = !is_letter_or_digit(c);
  }
  return plain.empty() ? "tmp" : plain.view();
}

}  // namespace

bool WordSet::contains(string_view word) const {
  for (u32 slot = hash_of(word) % kSlots; starts_[slot]; slot = (slot + 1) % kSlots) {
    const char* candidate = words_ + starts_[slot] - 1;
    if (!word.starts_with(*candidate)) continue;
    if (std::strncmp(candidate, word.data(), word.size()) == 0 && candidate[word.size()] == ' ') return true;
  }
  return false;
}

Namer::Namer(Context& context, const NamingRules& rules)
    : context_(context),
      rules_(rules),
      is_taken_(context.arena),
      last_suffix_(context.arena),
      declared_(context.arena) {}

Name Namer::legal_stem(Name hint, bool is_member) const {
  string_view text = hint.text().substr(0, kMaxStemLength);
  if (!is_plain(text)) text = made_plain(context_.arena, text);
  for (const string_view prefix : rules_.reserved_prefixes) {
    if (text.starts_with(prefix)) text = format(context_.arena, "x{}", text);
  }
  if (rules_.keywords->contains(text) || (!is_member && rules_.builtins && rules_.builtins->contains(text))) {
    text = format(context_.arena, "{}_", text);
  }
  return text == hint.text() ? hint : context_.names.intern(text);
}

Name Namer::with_suffix(Name stem, u32 suffix) const {
  return context_.names.intern(
      format(context_.arena, stem.text().ends_with('_') ? "{}{}" : "{}_{}", stem, suffix));
}

Name Namer::declare(Name hint) {
  const Name stem = legal_stem(hint, false);
  Declaration declaration{stem, {}, 0};
  if (is_taken_.get(stem)) {
    u32& suffix = last_suffix_[stem];
    declaration.stem = stem;
    declaration.suffix_before = suffix;
    while (is_taken_.get(declaration.name)) declaration.name = with_suffix(stem, ++suffix);
  }
  is_taken_[declaration.name] = true;
  declared_.push(declaration);
  return declaration.name;
}

void Namer::reserve(Name name) { is_taken_[name] = true; }

List<Name> Namer::members(List<Name> hints) {
  Set<Name> taken(context_.arena);
  const std::span<Name> names = context_.arena.array<Name>(hints.size());
  // Names that need no change are settled first, so that none of them has to give way.
  for (u32 i = 0; i < hints.count(); ++i) {
    if (legal_stem(hints[i], true) == hints[i] && taken.add(hints[i])) names[i] = hints[i];
  }
  u32 suffix = 0;
  for (u32 i = 0; i < hints.count(); ++i) {
    if (names[i]) continue;
    const Name stem = legal_stem(hints[i], true);
    names[i] = stem;
    while (!taken.add(names[i])) names[i] = with_suffix(stem, ++suffix);
  }
  return {names.data(), names.size()};
}

void Namer::close_scope(u32 scope) {
  while (declared_.size() > scope) {
    const Declaration declaration = declared_.pop();
    is_taken_[declaration.name] = false;
    if (declaration.stem) last_suffix_[declaration.stem] = declaration.suffix_before;
  }
}

}  // namespace refract::backend
