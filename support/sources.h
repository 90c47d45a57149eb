#pragma once

#include "support/loc.h"
#include "support/name.h"
#include "support/vec.h"

namespace refract {

struct FileContents {
  enum class Status : u8 { Found, Missing, Unreadable };

  Status status = Status::Missing;
  /// For an unreadable file, the reason, as in "Permission denied".
  string_view text;
  /// Promises that a zero byte follows `text` and that both outlive the compile, which saves a copy.
  bool is_terminated = false;
};

/// The library's only way to files. Paths use `/`.
class FileSystem {
 public:
  /// A directory is `Missing`.
  virtual FileContents read(string_view path) = 0;

  /// The path of a file that differs from `path` only in case, or empty. It is asked for
  /// once no include directory has the exact name, and must outlive the compile.
  virtual string_view correct_case(string_view /*path*/) { return {}; }

 protected:
  ~FileSystem() = default;
};

/// A place in a file, as the user counts: from 1, in bytes, and obeying `#line`.
struct Position {
  string_view path;
  u32 line = 0;
  u32 column = 0;
  string_view line_text;
  /// The `#include` that brought the file in, if any.
  Loc included_at;
  /// In HLSL that is part of the compiler, which the user cannot open.
  bool is_embedded = false;
};

/// One step out of a macro.
struct MacroUse {
  Name macro;
  Loc definition;  // The same token in the `#define`.
  Loc use;         // The macro's name where it was expanded, perhaps inside another macro.
};

/// The texts of one compile, and the meaning of every `Loc`. Each inclusion of a file and each
/// macro expansion takes a range of offsets; lines are counted only when someone asks.
class Sources {
 public:
  explicit Sources(Arena& arena) : arena_(arena), files_(arena), expansions_(arena), line_starts_(arena) {}

  /// The location of the first byte of `text`, which must outlive the compile. Nowhere if offsets ran out.
  Loc add_file(string_view path, string_view text, Loc included_at = {}, bool is_embedded = false);

  /// The location that stands for `body`, the first of a macro's `length` bytes, in this one
  /// expansion. Nowhere if offsets ran out.
  Loc add_expansion(Name macro, Loc body, u32 length, Loc use);

  /// `#line`: the line that starts at `from` is number `line` of `path`, or of the same file if that is
  /// empty.
  void add_line_mark(Loc from, u32 line, string_view path);

  static bool is_in_macro(Loc loc) { return loc.offset >= kFirstExpansionOffset; }
  MacroUse macro_use(Loc loc) const;

  /// For a token of a macro's body, the outermost use of that macro. Otherwise `loc`.
  Loc file_loc(Loc loc) const;

  /// Where `file_loc(loc)` is. Line zero for nowhere.
  Position position(Loc loc) const;

  Arena& arena() const { return arena_; }

 private:
  static constexpr u32 kFirstExpansionOffset = u32{1} << 31;

  struct LineMark {
    u32 start;
    u32 line;
    string_view path;
  };

  struct File {
    u32 start;
    Loc included_at;
    string_view path;
    string_view text;
    bool is_embedded;
    Vec<LineMark> line_marks;
  };

  struct Expansion {
    u32 start;
    Loc body;
    Loc use;
    Name macro;
  };

  List<u32> line_starts(string_view text) const;

  Arena& arena_;
  Vec<File> files_;
  Vec<Expansion> expansions_;
  mutable Map<const void*, List<u32>> line_starts_;
  u32 next_file_offset_ = 1;
  u32 next_expansion_offset_ = kFirstExpansionOffset;
};

}  // namespace refract
