#include "driver/emit_bindings.h"

#include "backends/common/vertex_layout.h"
#include "driver/paths.h"

namespace refract {
namespace {

constexpr string_view kHeaderExtensions[] = {".h", ".hpp"};
constexpr string_view kScriptExtensions[] = {".js", ".mjs"};
constexpr string_view kTypeScriptExtension = ".ts";

void add_buffer(Vec<HostData>& data, const Interface::Binding& binding, Set<Name>& seen) {
  const ir::Layout* layout = binding.layout;
  if (!layout || binding.format || !seen.add(binding.resource->name)) return;
  if (ir::innermost_element(binding.resource->type)->shape.buffer == ir::BufferKind::Raw) return;
  if (layout->size > 0) {
    data.push({binding.resource->name, layout, binding.bound_size(), HostData::Kind::Single});
  } else if (layout->stride > 0) {
    data.push({binding.resource->name, layout->element, layout->stride, HostData::Kind::Element});
  }
}

void add_vertex(Vec<HostData>& data, const Interface::Instance& shader) {
  ir::Module& module = shader.target->module;
  const VertexLayout vertex = VertexLayout::of(module.arena, *shader.entry);
  if (vertex.attributes.empty()) return;
  Vec<ir::Member> members(module.arena);
  for (const VertexAttribute& attribute : vertex.attributes) {
    members.push({.name = attribute.input->name, .type = attribute.input->type, .offset = attribute.offset});
  }
  const Name name = module.name(format(module.arena, "{}Vertex", shader.entry->name));
  const ir::Type* type = module.types.structure(name, members.list());
  const ir::Layout* layout = ir::Layouts(module.arena, module.types).of(type, ir::Packing::Tight);
  data.push({shader.entry->name, layout, vertex.stride, HostData::Kind::Vertex});
}

}  // namespace

HostProgram HostProgram::of(Context& context, string_view path, List<Translation> translations,
                            List<Reflector*> reflectors) {
  const Interface interface = Interface::of(context.arena, reflectors);
  Vec<const Interface::Binding*> bindings(context.arena);
  Vec<HostData> data(context.arena);
  Set<string_view> seen_bindings(context.arena);
  Set<Name> seen_buffers(context.arena);
  for (const Interface::Entry& entry : interface.entries) {
    for (const Interface::Binding& binding : entry.bindings) {
      if (seen_bindings.add(binding_name(context.arena, *binding.resource))) bindings.push(&binding);
      add_buffer(data, binding, seen_buffers);
    }
    add_vertex(data, entry.instances[0]);
  }
  return {context, stem_of(path), translations, reflectors, interface, bindings.list(), data.list()};
}

string_view binding_name(Arena& arena, const ir::Resource& resource) {
  Text name(arena);
  name << resource.name;
  if (resource.element != ir::kUnset) name << '[' << resource.element << ']';
  if (is_companion(resource.role)) name << '.' << name_of(resource.role);
  return name.view();
}

bool is_bindings_path(string_view path) {
  const string_view extension = extension_of(path);
  return contains(kHeaderExtensions, extension) || contains(kScriptExtensions, extension) ||
         extension == kTypeScriptExtension;
}

string_view emit_bindings(const HostProgram& program, string_view path) {
  Text out(program.context.arena);
  if (contains(kHeaderExtensions, extension_of(path))) {
    emit_c_header(program, out);
  } else {
    emit_typescript(program, extension_of(path) == kTypeScriptExtension, out);
  }
  return out.view();
}

}  // namespace refract
