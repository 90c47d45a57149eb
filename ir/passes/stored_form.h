#pragma once

#include "ir/layout.h"
#include "ir/passes/memory_usage.h"

/// Chooses the target's types for data whose bytes are already decided.
///
/// Each part takes the first of these that lands on its offset and ends before the next part:
/// its own type; an array, of scalars or of padded elements; one member for each of its own parts
/// (read-only buffers only); raw words, along with the neighbours that share them.
namespace refract::ir {

enum class FormKind : u8 {
  Empty,       // No bytes, so nothing is stored.
  Plain,       // A scalar, or anything that `is_direct`.
  Indexed,     // A vector, matrix or array of `element`s.
  Members,     // Each part is in `parts`.
  Padded,      // A struct around `parts[0]`, which gives an array its stride.
  SplitArray,  // `parts` are its last element, which shares a row with what follows, and the rest, if any.
  Words,       // A word, or an array of words or of rows of them.
};

struct Form;

/// A member of one of the target's structs.
struct StoredMember {
  Name name;
  Loc loc;
  u32 offset = 0;
  const Form* form = nullptr;
  u32 index = 0;
};

struct StoredPart {
  const Form* form = nullptr;
  /// Null if the part's own parts are members of the same struct.
  const StoredMember* member = nullptr;
  u32 byte_offset = 0;  // Within `Words`.
};

/// How a value is stored. That of a column-major matrix describes `Layout::transposed`.
struct Form {
  FormKind kind = FormKind::Empty;
  const Type* type = nullptr;  // Null if its parts are members of the enclosing struct.
  bool is_direct = false;      // Stored as it is: loads and stores need no change.
  bool is_packed = false;
  u32 size = 0;  // These two are the target's.
  u32 alignment = 1;
  const Form* element = nullptr;
  List<StoredPart> parts;
};

/// Where a buffer will be.
struct BufferSpace {
  bool is_uniform = false;
  bool is_writable = false;
  const Type* word = nullptr;  // What raw words are: u32, i32 or an atomic of one.
};

/// How deep structs nest in a type: 1 for a struct of numbers, or an array of those.
class StructDepths {
 public:
  explicit StructDepths(Arena& arena) : known_(arena) {}
  u32 of(const Type* type);

 private:
  Map<const Type*, u32> known_;
};

class Forms {
 public:
  Forms(Module& module, const MemoryRules& rules);

  /// `layout` is of a struct or an unbounded array.
  const Form* of_buffer(const Layout& layout, const Usage* usage, const BufferSpace& space);
  /// What `of_buffer` gives when nothing else fits.
  const Form* of_words(const Type* word) {
    return make({.kind = FormKind::Words, .type = types_.array(word, 0)});
  }
  /// An unbounded array of words, as a raw buffer's elements.
  const Form* of_raw_buffer(const Type* word);
  /// For memory that the host never sees.
  const Form* of_variable(const Type* type, const Usage* usage);

 private:
  /// A struct of the target's, under construction.
  struct Draft {
    Vec<StoredMember*> members;
    u32 max_alignment;
  };
  /// The bytes of a `Draft` that a part may use.
  struct Extent {
    u32 begin;
    u32 end;
  };
  /// What a type of the target's must keep to.
  struct Limits {
    u32 alignment;
    u32 size;
    bool is_exact = false;  // It must fill `size`.
  };

  const Form* fit(const Layout& layout, const Usage* usage, Limits limits);
  const Form* fit_scalar(Scalar scalar, const Usage* usage);
  const Form* fit_vector(const Layout& layout, const Usage* usage, Limits limits, bool is_packed);
  const Form* fit_matrix(const Layout& layout, const Usage* usage, Limits limits);
  const Form* fit_array(const Layout& layout, u32 count, const Usage* usage, Limits limits);
  const Form* fit_padded(const Layout& layout, const Usage* usage, Limits limits);
  const Form* fit_struct(const Layout& layout, const Usage* usage, Limits limits);

  StoredPart place(Draft& draft, const Layout& layout, const Usage* usage, const Member& named,
                   Extent extent);
  const Form* spread(Draft& draft, const Layout& layout, const Usage* usage, const Member& named,
                     Extent extent);
  const Form* split_array(Draft& draft, const Layout& layout, const Usage* usage, const Member& named,
                          Extent extent);
  bool place_members(Draft& draft, const Layout& layout, const Usage* usage, Name prefix, Extent extent,
                     std::span<StoredPart> parts);
  Extent words_around(Extent bytes) const;
  const Form* words(u32 size);
  StoredPart add_member(Draft& draft, const Member& named, u32 offset, const Form* form);

  Form finish(const Draft& draft, const Type* logical, Name name, Limits limits);
  void pad(Vec<Member>& members, u32 last_offset, Extent gap, u32 max_alignment);
  const Type* intern_struct(const Type* logical, Name name, List<Member> members);

  bool has_scalar(Scalar scalar) const;
  bool is_too_deep(const Form& member);
  Aggregates aggregates() const {
    return space_.is_uniform ? rules_.uniform_aggregates : Aggregates::Natural;
  }
  u32 stride_of(const Form& element) const;
  const Form* make(const Form& form) { return arena_.make<Form>(form); }

  Module& module_;
  Arena& arena_;
  Types& types_;
  const MemoryRules& rules_;
  BufferSpace space_;
  const Layout* root_ = nullptr;
  Map<Pair<Pair<const Layout*, const Usage*>, u64>, const Form*> fitted_;
  Map<const Type*, Vec<const Type*>*> stored_structs_;
  StructDepths depths_{arena_};
};

/// `type` as a part of a name, such as `float3`.
void append_type_word(Text& text, const Type* type);

}  // namespace refract::ir
