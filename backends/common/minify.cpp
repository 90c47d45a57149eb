#include "backends/common/minify.h"

#include <algorithm>

namespace refract::backend {
namespace {

// A placeholder is `$KEY:PLAIN$`. A member's key starts with a dot.
constexpr char kMark = '$';

constexpr string_view kLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
constexpr u32 kLetterCount = kLetters.size();

/// The reserved words, of all targets, that `short_name` could make.
constexpr string_view kShortKeywords[] = {"as", "do", "fn", "if", "in", "of", "or"};

string_view short_name(Arena& arena, u32 serial) {
  if (serial < kLetterCount) return kLetters.substr(serial, 1);
  const u32 round = serial / kLetterCount - 1;
  if (round < kLetterCount) return format(arena, "{}{}", kLetters[round], kLetters[serial % kLetterCount]);
  return format(arena, "{}_{}", kLetters[serial % kLetterCount], round - kLetterCount);
}

bool is_operator(char c) { return contains(string_view("+-*/%&|^<>=!"), c); }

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

/// Whether it is one of WGSL's one-word scalar, vector and matrix types.
bool is_numeric_type(string_view word) {
  if (word == "f32" || word == "u32" || word == "i32") return true;
  const size_t length = word.starts_with("vec") ? 5 : word.starts_with("mat") ? 7 : 0;
  return word.size() == length && is_digit(word[3]) && contains(string_view("fhiu"), word.back());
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
      const string_view text = tokens_[i].text;
      if (text == "(") callees_.push(i > 0 ? tokens_[i - 1].text : "");
      if (text == ")" && !callees_.empty()) callees_.pop();
      if (!is_optional(i)) write(is_digit(text[0]) ? number(i) : shortened(text), tokens_[i].is_after_space);
    }
    for (const string_view key : keys_) {
      const string_view alias = short_names_.get(key);
      if (is_aliasable(key) && !alias.empty()) out_.format("alias {}={};", alias, key);
    }
    return {(out_ << '\n').view(), names_.list()};
  }

 private:
  static string_view key_of(string_view mark) { return mark.substr(1, mark.find(':') - 1); }

  bool is_aliasable(string_view word) const { return is_wgsl_ && is_numeric_type(word); }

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
      if (is_aliasable(key) &&
          counts_.get(key) * (key.size() - (serial < kLetterCount ? 1 : 2)) <= kAliasCost + key.size())
        continue;
      short_names_[key] = next_free_name(key[0] == '.' ? member_serial : serial);
    }
  }

  /// In WGSL, a comma that ends a list, the colon before a case's brace, and storage's default access.
  bool is_optional(u32 position) const {
    if (!is_wgsl_ || position < 2 || position + 1 == tokens_.size()) return false;
    const string_view text = tokens_[position].text;
    const string_view next = tokens_[position + 1].text;
    if (text == "read" || next == "read")
      return tokens_[position - (text == "read" ? 2 : 1)].text == "storage";
    return (text == "," && (next == "}" || next == ")")) || (text == ":" && next == "{");
  }

  string_view shortened(string_view token) {
    if (token[0] == kMark) {
      const string_view key = key_of(token);
      const string_view plain = token.substr(key.size() + 2, token.size() - key.size() - 3);
      if (mapped_.add(plain)) names_.push({plain, short_names_.get(key)});
      return short_names_.get(key);
    }
    const string_view* alias = short_names_.find(token);
    return alias ? *alias : token;
  }

  /// Whether WGSL gives a bare integer here the type that the literal has.
  bool is_type_implied(u32 position) const {
    constexpr u32 kLookBehind = 4;
    if (!is_wgsl_ || position < kLookBehind || position + 1 == tokens_.size()) return false;
    const string_view before = tokens_[position - 1].text;
    const string_view after = tokens_[position + 1].text;
    if (before == "[") return after == "]";
    if (before == "(" || before == ",") {
      return (after == ")" || after == ",") && !callees_.empty() && is_numeric_type(callees_.back());
    }
    // Else it must be the whole right side of an operator whose left side has a type.
    if (!is_operator(before[0]) || contains(string_view("*/%"), after[0])) return false;
    const bool is_long = !tokens_[position - 1].is_after_space;
    if (is_long ? !is_operator(tokens_[position - 2].text[0]) : before == "=") return false;
    if (is_long && before == "-") return false;
    const u32 left = position - (is_long ? 3 : 2);
    const string_view last = tokens_[left].text;
    return (is_long && (before == "<" || before == ">")) || last[0] == kMark || last == "]" ||
           tokens_[left - 1].text == ".";
  }

  string_view number(u32 position) const {
    constexpr size_t kShortNumber = 9;  // Small enough for an i32, and exact in an f32.
    const string_view text = tokens_[position].text;
    const bool is_bare = text.size() <= kShortNumber && is_type_implied(position);
    if (text.ends_with(".0")) return text.substr(0, text.size() - (is_bare ? 2 : 1));
    if (text.ends_with('u') && is_bare) return text.substr(0, text.size() - 1);
    return text.starts_with("0.") ? text.substr(1) : text;
  }

  void write(string_view token, bool was_after_space) {
    const char last = out_.empty() ? '\n' : out_.view().back();
    if (token[0] == '#' && last != '\n') out_ << '\n';
    if (was_after_space && would_fuse(last, token[0])) out_ << ' ';
    out_ << token;
  }

  static bool would_fuse(char last, char next) {
    if (is_word_character(last) || last == '.') return is_word_character(next);
    if (!is_operator(last) && last != ':') return false;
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
  Vec<string_view> callees_{arena_};  // What comes before each open parenthesis.
  Text out_{arena_};
};

}  // namespace

void forget_single_use_names(ir::Module& module) {
  Map<const ir::Value*, u32> counts(module.arena);
  Vec<ir::Use*> uses(module.arena);
  for_each_inst(module, [&](ir::Inst* inst) {
    for (ir::Use& use : inst->operands) {
      if (use.value->as<ir::Constant>() && use.value->name && counts[use.value]++ == 0) uses.push(&use);
    }
  });
  for (ir::Use* use : uses) {
    const ir::Constant* constant = use->value->as<ir::Constant>();
    if (counts.get(constant) == 1 && constant->type->is_scalar_or_vector())
      use->set(module.named(constant, {}, constant->loc));
  }
  for_each_inst(module, [](ir::Inst* inst) {
    if (!inst->has_one_use() || inst->op == ir::Op::Var || inst->is_precise || inst->is_min_precision) return;
    inst->name = {};
    // A `let` of a constant keeps the target from folding it.
    if (inst->op == ir::Op::Let && !constant_of(inst)) inst->replace_with(inst->operand(0));
  });
}

Name placeholder(Context& context, u32 number, Name owner, Name name) {
  return context.names.intern(
      format(context.arena, "{0}n{1}:{2}{3}{4}{0}", kMark, number, owner, owner ? "." : "", name));
}

Name member_placeholder(Context& context, u32 position, Name structure, Name name) {
  return context.names.intern(format(context.arena, "{0}.m{1}:{2}.{3}{0}", kMark, position, structure, name));
}

Minified minify(Arena& arena, string_view code, bool is_wgsl) { return Minifier(arena, is_wgsl).run(code); }

}  // namespace refract::backend
