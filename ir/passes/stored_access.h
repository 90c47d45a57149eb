#pragma once

#include "ir/passes/stored_form.h"
#include "ir/passes/stored_scalars.h"

namespace refract::ir {

/// A global that has the type of its `form`, although the shader takes it to hold a `type`.
struct StoredVariable {
  Global* global = nullptr;
  const Type* type = nullptr;
  const Form* form = nullptr;
  const Layout* layout = nullptr;  // Null if the host never sees it.
  bool is_guarded = false;         // An unbounded array whose elements may be out of range.
  bool is_read_only = false;
  /// Where the global is an array of such variables: which one.
  Value* element = nullptr;

  Value* pointer(Builder& builder) const { return element ? builder.access(global, element) : global; }
};

/// Redirects loads, stores and atomics to the stored form of their variable. One that takes more than
/// an expression, or a range guard, becomes a call to a helper that all accesses like it share.
class StoredAccess {
 public:
  StoredAccess(Module& module, const MemoryRules& rules);

  /// `view` is the layout of what a `BufferAt` points to, and null for any other root.
  void rewrite(Inst* access, const StoredVariable& variable, const Layout* view = nullptr);

  /// The number of elements in an unbounded array.
  Value* length(Builder& builder, const StoredVariable& variable);

 private:
  using Path = List<Value*>;

  /// One access, from its variable on. With a `view`, the path starts with a byte offset.
  struct Request {
    const StoredVariable& variable;
    const Layout* view;
    Path path;
    MemoryOperation operation;
  };

  /// A part of a variable.
  struct Place {
    const Type* type = nullptr;
    const Layout* layout = nullptr;
    const Form* form = nullptr;
    Value* pointer = nullptr;
    const StoredVariable* raw_buffer = nullptr;  // In place of `pointer`, for words with guards of their own.
    // Within `Words`, the offset is the sum of these. The first two may be null.
    Value* words = nullptr;
    Value* half_words = nullptr;
    u32 bytes = 0;
  };

  Value* run(Builder& builder, const Request& request);
  bool is_expression(const Request& request) const;
  Value* call_helper(Builder& builder, const Request& request, bool is_guarded);
  Function* make_helper(Loc loc, const Request& request, List<u32> passed, Name name, bool is_guarded);
  Value* start(Builder& builder, const Request& request);

  Value* perform(Builder& builder, Place place, Path path, const MemoryOperation& operation);
  Value* perform_transposed(Builder& builder, Place place, Path path, const MemoryOperation& operation);
  Value* perform_by_parts(Builder& builder, const MemoryOperation& operation,
                          Callback<Value*(Value* index, const MemoryOperation&)> perform_part);
  Value* load_choosing(Builder& builder, const Place& place, Path path, const MemoryOperation& operation);
  Value* perform_in_words(Builder& builder, const Place& place, const MemoryOperation& operation);
  Value* store_pairs(Builder& builder, const Place& place, Value* vector);
  Value* perform_on_word(Builder& builder, const Place& place, Value* index, MemoryOperation operation);
  Place part_of(Builder& builder, const Place& whole, Value* index);

  Module& module_;
  Arena& arena_;
  const MemoryRules& rules_;
  Map<string_view, Function*> helpers_;
};

}  // namespace refract::ir
