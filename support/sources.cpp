#include "support/sources.h"

namespace refract {

namespace {

/// How many of the ascending `items` start at or before `offset`.
template <typename T, typename StartOf>
u32 count_started(List<T> items, u32 offset, StartOf start_of) {
  u32 low = 0;
  for (u32 high = items.count(); low < high;) {
    const u32 middle = low + (high - low) / 2;
    if (start_of(items[middle]) <= offset) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

template <typename T>
T* range_holding(const Vec<T>& ranges, Loc loc) {
  const u32 count = count_started(ranges.list(), loc.offset, [](const T& range) { return range.start; });
  return count == 0 ? nullptr : &ranges[count - 1];
}

}  // namespace

Loc Sources::add_file(string_view path, string_view text, Loc included_at, bool is_embedded) {
  const u32 start = next_file_offset_;
  if (text.size() >= kFirstExpansionOffset - start) return {};
  next_file_offset_ += static_cast<u32>(text.size()) + 1;  // The end of the file has a location too.
  files_.push({start, included_at, path, text, is_embedded, Vec<LineMark>(arena_)});
  return {start};
}

Loc Sources::add_expansion(Name macro, Loc body, u32 length, Loc use) {
  const u32 start = next_expansion_offset_;
  if (length >= UINT32_MAX - start) return {};
  next_expansion_offset_ += length + 1;
  expansions_.push({start, body, use, macro});
  return {start};
}

void Sources::add_line_mark(Loc from, u32 line, string_view path) {
  File& file = *range_holding(files_, from);
  if (path.empty()) path = file.line_marks.empty() ? file.path : file.line_marks.back().path;
  file.line_marks.push({from.offset, line, path});
}

MacroUse Sources::macro_use(Loc loc) const {
  assert(is_in_macro(loc));
  const Expansion& expansion = *range_holding(expansions_, loc);
  return {expansion.macro, {expansion.body.offset + (loc.offset - expansion.start)}, expansion.use};
}

Loc Sources::file_loc(Loc loc) const {
  while (is_in_macro(loc)) loc = macro_use(loc).use;
  return loc;
}

List<u32> Sources::line_starts(string_view text) const {
  if (text.empty()) {
    static constexpr u32 kOnlyLine[] = {0};
    return kOnlyLine;
  }
  List<u32>& cached = line_starts_[text.data()];
  if (!cached.empty()) return cached;
  Vec<u32> starts(arena_, {0});
  for (u32 i = 0; i < text.size(); ++i) {
    if (static_cast<u8>(text[i]) > '\r') continue;
    const bool is_lone_return = text[i] == '\r' && !text.substr(i + 1).starts_with('\n');
    if (text[i] == '\n' || is_lone_return) starts.push(i + 1);
  }
  return cached = starts.list();
}

Position Sources::position(Loc loc) const {
  loc = file_loc(loc);
  const File* file = range_holding(files_, loc);
  if (!file) return {};
  const List<u32> starts = line_starts(file->text);
  const auto line_of = [&](u32 offset) {
    return count_started(starts, offset - file->start, [](u32 start) { return start; });
  };

  const u32 line = line_of(loc.offset);
  const u32 start = starts[line - 1];
  string_view text =
      file->text.substr(start, line < starts.size() ? starts[line] - start : string_view::npos);
  while (text.ends_with('\n') || text.ends_with('\r')) text.remove_suffix(1);

  Position position{file->path,       line, loc.offset - file->start - start + 1, text, file->included_at,
                    file->is_embedded};
  if (const LineMark* mark = range_holding(file->line_marks, loc)) {
    position.path = mark->path;
    position.line = mark->line + (line - line_of(mark->start));
  }
  return position;
}

}  // namespace refract
