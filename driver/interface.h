#pragma once

#include "backends/common/reflector.h"
#include "ir/layout.h"

namespace refract {

/// What a host sees of a compile: the entry points and bindings of all its targets, each listed once.
struct Interface {
  /// Where one target has an entry point, or a binding of one.
  struct Instance {
    Reflector* target;
    const ir::EntryPoint* entry;
    const ir::Global* global = nullptr;
  };

  struct Binding {
    const ir::Resource* resource;
    /// The bytes of a buffer's data: see `Layouts::of_buffer`. Null for anything else.
    const ir::Layout* layout;
    /// Of a typed buffer whose bytes are not simply its elements; it overrules `layout`.
    const ir::TexelFormat* format;
    Vec<Instance> instances;

    /// Of a constant buffer or table: every API binds whole rows.
    u32 bound_size() const { return round_up(layout->size, ir::kRowSize); }
    /// Adds a field for each target.
    void write_slots(Json& json) const;
  };

  struct Entry {
    const ir::EntryPoint* entry;
    Vec<Instance> instances;
    Vec<Binding> bindings;
    Vec<const ir::Global*> overrides;

    /// Adds a field for each target.
    void write_targets(Json& json) const;
  };

  List<Entry> entries;

  static Interface of(Arena& arena, List<Reflector*> targets);
};

/// As HLSL spells a type, with `[]` for an unbounded array.
string_view hlsl_name(Arena& arena, const ir::Type* type);

}  // namespace refract
