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
    Vec<Instance> instances;
  };

  struct Entry {
    const ir::EntryPoint* entry;
    Vec<Instance> instances;
    Vec<Binding> bindings;
    Vec<const ir::Global*> overrides;
  };

  List<Entry> entries;

  static Interface of(Arena& arena, List<Reflector*> targets);
};

/// Whether two resources, perhaps of different modules, are the same thing to a host.
bool is_same_binding(const ir::Resource& a, const ir::Resource& b);

/// As HLSL spells a type, with `[]` for an unbounded array.
string_view hlsl_name(Arena& arena, const ir::Type* type);
string_view hlsl_name(ir::Scalar scalar);

}  // namespace refract
