#pragma once

#include "driver/interface.h"
#include "driver/translation.h"

/// `--emit-bindings`: source code that spares a host from counting offsets and copying slots.
namespace refract {

/// Data that a host fills: a buffer's contents, or a vertex.
struct HostData {
  Name name;  // The buffer's, or the vertex shader's.
  const ir::Layout* layout;
  /// The bytes to bind, or from one element or vertex to the next.
  u32 size;
  enum class Kind : u8 { Single, Element, Vertex } kind;
};

struct HostProgram {
  Context& context;
  string_view name;  // The generated file's, without folder or extension.
  List<Translation> translations;
  List<Reflector*> reflectors;
  Interface interface;
  /// Those of all entry points, each once.
  List<const Interface::Binding*> bindings;
  List<HostData> data;

  static HostProgram of(Context& context, string_view path, List<Translation> translations,
                        List<Reflector*> reflectors);
};

/// Names a binding apart from the other elements and companions of its resource, as in `Queues[1].counter`.
string_view binding_name(Arena& arena, const ir::Resource& resource);

/// Whether `emit_bindings` knows a language with this extension.
bool is_bindings_path(string_view path);

/// In the language that the extension of `path` names.
string_view emit_bindings(const HostProgram& program, string_view path);

void emit_c_header(const HostProgram& program, Text& out);
void emit_typescript(const HostProgram& program, bool has_types, Text& out);

}  // namespace refract
