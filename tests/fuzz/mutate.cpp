// Mutations of whole words and lines. Changing bytes nearly always gives a syntax error; these mostly do not,
// so they reach the passes and the printers.
#include <algorithm>
#include <cctype>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "tests/fuzz/input.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" size_t LLVMFuzzerMutate(char* data, size_t size, size_t capacity);

namespace {

using Random = std::minstd_rand;
using Pieces = std::vector<std::string_view>;

// clang-format off
constexpr std::string_view kScalars[] = {"bool", "int", "uint", "float", "half", "double", "int16_t", "uint16_t",
                                         "int64_t", "uint64_t", "min16float", "min16uint"};
constexpr std::string_view kShapes[] = {"", "", "", "1", "2", "3", "4", "1x1", "1x3", "3x1", "2x2", "3x2", "4x4"};
constexpr std::string_view kNumbers[] = {"0", "1", "2", "3", "5", "-1", "32", "0.5", "1e39", "0x80000000", "65536",
                                         "(1./0.)", "4294967296", "true", "1.5h", "1.5L"};
constexpr std::string_view kOperators[] = {"+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", "<", "==", "&&", "||", ","};
constexpr std::string_view kSuffixes[] = {".x", ".xx", ".zyx", "[0]", "[1]", "[2]", "++", "._m00", "._m01_m10"};
constexpr std::string_view kLinePrefixes[] = {"static ", "const ", "static const ", "precise ", "groupshared ",
                                              "row_major ", "return ", "break; ", "continue; ", "discard; ",
                                              "for (int n = 0; n < 2; ++n) ", "if (WaveIsFirstLane()) ", "if (false) "};
// clang-format on

template <typename Items>
auto pick(Random& random, const Items& items) {
  return items[random() % std::size(items)];
}

/// The longest runs of characters that `belongs` accepts, or else one empty piece.
Pieces runs_of(std::string_view text, bool (*belongs)(unsigned char)) {
  Pieces runs;
  for (const char* at = text.begin(); (at = std::find_if(at, text.end(), belongs)) != text.end();) {
    const char* end = std::find_if_not(at, text.end(), belongs);
    runs.emplace_back(at, end);
    at = end;
  }
  return runs.empty() ? Pieces{text.substr(0, 0)} : runs;
}

Pieces words_of(std::string_view text) {
  return runs_of(text, [](unsigned char c) { return std::isalnum(c) || c == '_' || c == '%' || c == '@'; });
}
Pieces lines_of(std::string_view text) {
  return runs_of(text, [](unsigned char c) { return c != '\n'; });
}
Pieces operators_of(std::string_view text) {
  return runs_of(
      text, [](unsigned char c) { return std::string_view("+-*/%&|^").find(c) != std::string_view::npos; });
}

bool is_numeric_type(std::string_view word) {
  return std::ranges::any_of(kScalars, [&](std::string_view scalar) { return word.starts_with(scalar); });
}

/// Something that may well fit where `word` is, taken from `donor` if it is a name.
std::string stand_in_for(Random& random, std::string_view word, std::string_view donor) {
  if (is_numeric_type(word)) return std::string(pick(random, kScalars)).append(pick(random, kShapes));
  if (!word.empty() && std::isdigit(static_cast<unsigned char>(word[0])) && random() % 3 > 0)
    return std::string(pick(random, kNumbers));
  if (random() % 8 == 0) return std::string(word).append(pick(random, kSuffixes));
  // Names of one kind tend to be followed by the same character.
  const Pieces words = words_of(donor);
  std::string_view other = pick(random, words);
  for (int tries = 0; tries < 8 && *other.end() != *word.end(); ++tries) other = pick(random, words);
  return std::string(other);
}

/// Writes `input` to `out` with one change, and gives the new size.
size_t change(Random& random, std::string_view input, std::string_view other_input, char* out,
              size_t capacity) {
  const std::string_view text = source_of(input);
  const std::string_view donor = source_of(other_input);
  std::string_view old = pick(random, lines_of(text));
  std::string replacement;
  switch (random() % 8) {
    case 0: break;
    case 1: replacement.append(old).append("\n").append(pick(random, lines_of(donor))); break;
    case 2: replacement.append(pick(random, kLinePrefixes)).append(old); break;
    case 3:
      old = pick(random, operators_of(text));
      replacement = pick(random, kOperators);
      break;
    default: old = pick(random, words_of(text)); replacement = stand_in_for(random, old, donor);
  }
  return std::string(input).replace(old.data() - input.data(), old.size(), replacement).copy(out, capacity);
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" size_t LLVMFuzzerCustomMutator(char* data, size_t size, size_t capacity, unsigned seed) {
  Random random(seed);
  const auto kind = random() % 8;
  if (size <= kChoiceBytes || kind < 2) return LLVMFuzzerMutate(data, size, capacity);
  if (kind > 2) return change(random, {data, size}, {data, size}, data, capacity);
  std::generate_n(data + size - kChoiceBytes, kChoiceBytes, [&] { return static_cast<char>(random() >> 8); });
  return size;
}

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" size_t LLVMFuzzerCustomCrossOver(const char* data, size_t size, const char* other,
                                            size_t other_size, char* out, size_t capacity, unsigned seed) {
  Random random(seed);
  if (std::min(size, other_size) <= kChoiceBytes) return 0;
  return change(random, {data, size}, {other, other_size}, out, capacity);
}
