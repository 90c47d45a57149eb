#include "driver/response_files.h"

#include "driver/files.h"

namespace refract {

namespace {

constexpr Error<1> kResponseFileCycle{"response-file-cycle", "response file '{}' includes itself"};

constexpr u32 kMaxNesting = 32;
constexpr string_view kSpaces = " \t\r\n";
constexpr string_view kByteOrderMark = "\xEF\xBB\xBF";

string_view take_word(Arena& arena, string_view& text) {
  Text word(arena);
  char quote = 0;
  for (; !text.empty() && (quote || !contains(kSpaces, text[0])); text.remove_prefix(1)) {
    if (text.starts_with("\\\"")) {
      text.remove_prefix(1);
      word << '"';
    } else if (quote ? text[0] == quote : text[0] == '"' || text[0] == '\'') {
      quote = quote ? '\0' : text[0];
    } else {
      word << text[0];
    }
  }
  return word.view();
}

List<string_view> split_words(Arena& arena, string_view text) {
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  Vec<string_view> words(arena);
  for (;;) {
    text.remove_prefix(min(text.find_first_not_of(kSpaces), text.size()));
    if (text.empty()) return words.list();
    if (text[0] == '#') {
      text.remove_prefix(min(text.find('\n'), text.size()));
    } else {
      words.push(take_word(arena, text));
    }
  }
}

bool expand(Context& context, List<string_view> arguments, FileSystem& files, u32 nesting,
            Vec<string_view>& out) {
  for (const string_view argument : arguments) {
    if (!argument.starts_with('@')) {
      out.push(argument);
      continue;
    }
    const string_view path = argument.substr(1);
    if (nesting == kMaxNesting) {
      context.diagnostics.report({}, kResponseFileCycle, path);
      return false;
    }
    const FileContents file = read_or_report(context, files, path);
    if (file.status != FileContents::Status::Found) return false;
    if (!expand(context, split_words(context.arena, file.text), files, nesting + 1, out)) return false;
  }
  return true;
}

}  // namespace

List<string_view> expand_response_files(Context& context, List<string_view> arguments, FileSystem& files) {
  Vec<string_view> expanded(context.arena);
  expand(context, arguments, files, 0, expanded);
  return expanded.list();
}

}  // namespace refract
