#include "backends/common/minify.h"

#include <algorithm>

namespace refract::backend {
namespace {

// A placeholder is `$KEY:PLAIN$`. A member's key starts with a dot.
constexpr char kMark = '$';

/// The reserved words, of all targets, that `short_name` could make.
constexpr string_view kShortKeywords[] = {"as", "do", "fn", "if", "in", "of", "or"};

string_view short_name(Arena& arena, u32 serial) {
  constexpr string_view kLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  constexpr u32 kCount = kLetters.size();
  if (serial < kCount) return kLetters.substr(serial, 1);
  const u32 round = serial / kCount - 1;
  if (round < kCount) return format(arena, "{}{}", kLetters[round], kLetters[serial % kCount]);
  return format(arena, "{}_{}", kLetters[serial % kCount], round - kCount);
}

bool starts_number(string_view text) {
  return is_digit(text[0]) || (text[0] == '.' && text.size() > 1 && is_digit(text[1]));
}

size_t number_length(string_view text) {
  const char exponent = text.starts_with("0x") ? 'p' : 'e';
  size_t end = 1;
  while (end < text.size() &&
         (is_word_character(text[end]) || text[end] == '.' ||
          ((text[end] == '-' || text[end] == '+') && to_lower(text[end - 1]) == exponent))) {
    ++end;
  }
  return end;
}

size_t length_through(string_view text, string_view end) {
  return min(text.find(end, 1), text.size() - end.size()) + end.size();
}

/// A run of spaces, a comment, a whole directive and a string are each one token.
size_t token_length(string_view text) {
  if (text[0] == '#' || text.starts_with("//")) return length_through(text, "\n");
  if (text.starts_with("/*")) return length_through(text, "*/");
  if (text[0] == kMark || text[0] == '"') return length_through(text, text.substr(0, 1));
  if (starts_number(text)) return number_length(text);
  size_t end = 1;
  while (is_word_character(text[0]) && end < text.size() && is_word_character(text[end])) ++end;
  return end;
}

struct Token {
  string_view text;
  bool is_after_space;
};

class Minifier {
 public:
  Minifier(Arena& arena, bool is_wgsl) : arena_(arena), is_wgsl_(is_wgsl) {}

  Minified run(string_view code) {
    read(code);
    choose_names();
    for (u32 i = 0; i < tokens_.size(); ++i) {
      if (!is_optional(i)) write(shortened(tokens_[i].text), tokens_[i].is_after_space);
    }
    for (const string_view key : keys_) {
      const string_view alias = short_names_.get(key);
      if (is_aliasable(key) && !alias.empty()) out_.format("alias {}={};", alias, key);
    }
    return {(out_ << '\n').view(), names_.list()};
  }

 private:
  static string_view key_of(string_view mark) { return mark.substr(1, mark.find(':') - 1); }

  bool is_aliasable(string_view word) const {
    return is_wgsl_ && word.size() > 4 && (word.starts_with("vec") || word.starts_with("mat")) &&
           is_digit(word[3]) && word.size() == (word[0] == 'v' ? 5U : 7U) &&
           contains(string_view("fhiu"), word.back());
  }

  void read(string_view code) {
    bool is_after_space = false;
    while (!code.empty()) {
      const string_view token = code.substr(0, token_length(code));
      code.remove_prefix(token.size());
      const bool is_space =
          token == " " || token == "\n" || token.starts_with("//") || token.starts_with("/*");
      if (!is_space) add({token, is_after_space});
      is_after_space = is_space;
    }
  }

  void add(Token token) {
    const string_view text = token.text;
    if (text[0] == kMark || is_aliasable(text)) {
      const string_view key = text[0] == kMark ? key_of(text) : text;
      if (counts_[key]++ == 0) keys_.push(key);
    } else if (text[0] == '#') {
      for (string_view rest = text.substr(1); !rest.empty(); rest.remove_prefix(token_length(rest))) {
        taken_.add(rest.substr(0, token_length(rest)));
      }
    } else if (tokens_.empty() || tokens_.back().text != ".") {
      taken_.add(text);
    }
    tokens_.push(token);
  }

  string_view next_free_name(u32& serial) {
    for (;;) {
      const string_view name = short_name(arena_, serial++);
      if (!taken_.contains(name) && !contains(kShortKeywords, name)) return name;
    }
  }

  void choose_names() {
    Vec<u64> ranks(arena_);
    for (u32 i = 0; i < keys_.size(); ++i) ranks.push(u64{~counts_.get(keys_[i])} << 32 | i);
    std::make_heap(ranks.begin(), ranks.end());
    std::sort_heap(ranks.begin(), ranks.end());

    u32 serial = 0;
    u32 member_serial = 0;
    for (const u64 rank : ranks) {
      const string_view key = keys_[static_cast<u32>(rank)];
      constexpr size_t kAliasCost = string_view("alias aa=;").size();
      if (is_aliasable(key) && counts_.get(key) * (key.size() - 2) <= kAliasCost + key.size()) continue;
      short_names_[key] = next_free_name(key[0] == '.' ? member_serial : serial);
    }
  }

  /// In WGSL, a comma that ends a list, and the colon before a case's brace.
  bool is_optional(u32 position) const {
    if (!is_wgsl_ || position + 1 == tokens_.size()) return false;
    const string_view text = tokens_[position].text;
    const string_view next = tokens_[position + 1].text;
    return (text == "," && (next == "}" || next == ")")) || (text == ":" && next == "{");
  }

  string_view shortened(string_view token) {
    if (token[0] == kMark) {
      const string_view key = key_of(token);
      const string_view plain = token.substr(key.size() + 2, token.size() - key.size() - 3);
      if (mapped_.add(plain)) names_.push({plain, short_names_.get(key)});
      return short_names_.get(key);
    }
    if (const string_view* alias = short_names_.find(token)) return *alias;
    if (!is_digit(token[0])) return token;
    if (token.ends_with(".0")) return token.substr(0, token.size() - 1);
    return token.starts_with("0.") ? token.substr(1) : token;
  }

  void write(string_view token, bool was_after_space) {
    const char last = out_.empty() ? '\n' : out_.view().back();
    if (token[0] == '#' && last != '\n') out_ << '\n';
    if (was_after_space && would_fuse(last, token[0])) out_ << ' ';
    out_ << token;
  }

  static bool would_fuse(char last, char next) {
    if (is_word_character(last) || last == '.') return is_word_character(next);
    constexpr string_view kOperators = "+-*/%&|^<>=!:";
    if (!contains(kOperators, last)) return false;
    return next == last || next == '=' || (last == '/' && next == '*') || (last == '-' && next == '>');
  }

  Arena& arena_;
  bool is_wgsl_;
  Vec<Token> tokens_{arena_};
  Set<string_view> taken_{arena_};
  Vec<string_view> keys_{arena_};  // Of placeholders, and the types that an alias could shorten.
  Map<string_view, u32> counts_{arena_};
  Map<string_view, string_view> short_names_{arena_};
  Set<string_view> mapped_{arena_};
  Vec<Pair<string_view, string_view>> names_{arena_};
  Text out_{arena_};
};

}  // namespace

Name placeholder(Context& context, u32 number, Name owner, Name name) {
  return context.names.intern(
      format(context.arena, "{0}n{1}:{2}{3}{4}{0}", kMark, number, owner, owner ? "." : "", name));
}

Name member_placeholder(Context& context, u32 position, Name structure, Name name) {
  return context.names.intern(format(context.arena, "{0}.m{1}:{2}.{3}{0}", kMark, position, structure, name));
}

Minified minify(Arena& arena, string_view code, bool is_wgsl) { return Minifier(arena, is_wgsl).run(code); }

}  // namespace refract::backend
