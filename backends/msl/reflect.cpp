#include "backends/msl/reflect.h"

#include "backends/common/vertex_layout.h"
#include "backends/msl/program.h"
#include "backends/msl/spellings.h"
#include "ir/texel_format.h"

namespace refract::msl {

using namespace ir;

namespace {

class MslReflector final : public Reflector {
 public:
  MslReflector(Module& printed, List<Name> names)
      : Reflector("msl", printed), program_(Program::of(printed)), names_(names) {}

  /// A host binds an array one element at a time, as on the other targets.
  List<Global*> bindings(const EntryPoint& entry) override {
    Vec<Global*> bound(module.arena);
    for (Global* global : resources_of(module, entry)) {
      if (array_length(*global) == 0) bound.push(global);
      for (u32 i = 0; i < array_length(*global); ++i) bound.push(element_of(global, i));
    }
    return bound.list();
  }

  void write_entry(Json& json, const EntryPoint& entry) override {
    u32 position = 0;
    while (module.entries[position] != &entry) ++position;
    json.field("name", names_[position]);
    write_buffer_sizes(json, program_.globals.get(entry.function));
    if (entry.stage != Stage::Vertex) return;
    if (!VertexLayout::of(module.arena, entry).attributes.empty())
      json.field("firstVertexBuffer", kFirstVertexBuffer);
    write_vertex_buffers(json, module.arena, entry, [](Json& fields, const VertexAttribute& attribute) {
      fields.field("attribute", attribute.input->variable.location)
          .field("offset", attribute.offset)
          .field("format", attribute.format.name);
    });
  }

  void write_binding(Json& json, const EntryPoint& /*entry*/, const Global& global) override {
    const Table table = table_of(global.type);
    json.field(name_of(table), program_.indices.get(&global));
    if (table != Table::Texture) return;
    Text type(module.arena);
    append_handle_type(type, module, global);
    json.field("type", type.view());
    if (const TexelFormat* format = global.resource->texture_use.format) json.field("format", format->name);
  }

  void write_pipeline(Json& json) override {
    const u32 version = module.options.msl_version;
    json.field("version", format(module.arena, "{}.{}", version / 10, version % 10));
  }

 private:
  Global* element_of(const Global* array, u32 index) {
    auto* element = module.arena.make<Global>(*array);
    element->resource = module.arena.make<Resource>(*array->resource);
    element->resource->type = array->resource->type->element;
    element->type = array->space == Space::Resource ? array->type->element
                                                    : module.types.pointer(buffer_contents(*array));
    element->resource->element = index;
    const u32 first = program_.indices.get(array);
    program_.indices[element] = first + index;
    return element;
  }

  void write_buffer_sizes(Json& json, List<Global*> globals) const {
    if (!contains(globals, program_.buffer_sizes)) return;
    json.key("bufferSizes")
        .begin_object(Json::kOneLine)
        .field("buffer", program_.indices.get(program_.buffer_sizes));
    json.key("of").begin_array();
    for (const Global* global : globals) {
      if (!program_.measured.contains(global)) continue;
      for (u32 i = 0; i < max(array_length(*global), 1U); ++i) json.value(program_.indices.get(global) + i);
    }
    json.end().end();
  }

  Program& program_;
  List<Name> names_;
};

}  // namespace

Reflector* make_reflector(Module& module, List<Name> names) {
  return module.arena.make<MslReflector>(module, names);
}

}  // namespace refract::msl
