#include "support/line_diff.h"

#include "support/vec.h"

namespace refract {
namespace {

constexpr u32 kContextLines = 2;
/// How far to look for the place where the two texts agree again, so that time stays linear.
constexpr u32 kMaxDistance = 2000;

struct Line {
  char mark;
  string_view text;
};

List<string_view> lines_of(Arena& arena, string_view text) {
  Vec<string_view> lines(arena);
  while (!text.empty())
    text.remove_prefix(min(lines.push(text.substr(0, text.find('\n'))).size() + 1, text.size()));
  return lines.list();
}

/// The fewest lines to drop from the front of each for the next two to agree, or both to end.
Pair<size_t, size_t> next_agreement(List<string_view> old_lines, List<string_view> new_lines) {
  const auto at = [](List<string_view> lines, size_t i) { return i < lines.size() ? lines[i] : "\n"; };
  for (size_t distance = 1; distance <= kMaxDistance; ++distance) {
    for (size_t added = 0; added <= min(distance, new_lines.size()); ++added) {
      const size_t removed = distance - added;
      if (removed <= old_lines.size() && at(old_lines, removed) == at(new_lines, added) &&
          at(old_lines, removed + 1) == at(new_lines, added + 1)) {
        return {removed, added};
      }
    }
  }
  return {min(old_lines.size(), size_t{kMaxDistance}), min(new_lines.size(), size_t{kMaxDistance})};
}

}  // namespace

void append_line_diff(Arena& arena, Text& out, string_view before, string_view after) {
  List<string_view> old_lines = lines_of(arena, before);
  List<string_view> new_lines = lines_of(arena, after);
  Vec<Line> merged(arena);
  const auto take = [&](List<string_view>& lines, size_t count, char mark) {
    for (const string_view text : lines.first(count)) merged.push({mark, text});
    lines = lines.subspan(count);
  };
  while (!old_lines.empty() || !new_lines.empty()) {
    if (!old_lines.empty() && !new_lines.empty() && old_lines[0] == new_lines[0]) {
      take(old_lines, 1, ' ');
      new_lines = new_lines.subspan(1);
    } else {
      const auto [removed, added] = next_agreement(old_lines, new_lines);
      take(old_lines, removed, '-');
      take(new_lines, added, '+');
    }
  }

  u32 unshown = 0;
  for (u32 i = 0; i < merged.size(); ++i) {
    bool is_near_change = false;
    for (u32 near = i - min(i, kContextLines); near < min(i + kContextLines + 1, merged.size()); ++near)
      is_near_change |= merged[near].mark != ' ';
    if (!is_near_change) continue;
    if (unshown < i) out << "...\n";
    out << merged[i].mark << merged[i].text << '\n';
    unshown = i + 1;
  }
}

}  // namespace refract
