#include "backends/msl/assign_indices.h"

#include "backends/msl/program.h"
#include "ir/bindings.h"
#include "ir/builder.h"

namespace refract::msl {

using namespace ir;

namespace {

constexpr Error<3> kOutOfIndices{"msl-limit", "no {} index is left for '{}': Metal has {} to give"};

constexpr Native kBufferSize{"$0[$1]"};

bool comes_before(const Resource& a, const Resource& b) {
  // Push constants have no class, and come last.
  const auto rank = [](const Resource& r) { return static_cast<u8>(r.register_class - 1); };
  if (rank(a) != rank(b)) return rank(a) < rank(b);
  if (a.register_space != b.register_space) return a.register_space < b.register_space;
  return a.register_index < b.register_index;
}

/// Whether some entry point of the file could need this of a declaration, in this table.
bool may_need(const Resource& declared, ResourceRole role, Table table, bool is_addition) {
  const Type* type = innermost_element(declared.type);
  const bool is_buffer = type->is(TypeKind::Buffer);
  if (!is_addition) return table == table_of(type);
  if (table == Table::Texture)
    return role == ResourceRole::Resource && is_buffer && type->shape.buffer == BufferKind::Typed;
  if (table != Table::Buffer || !type->shape.is_writable) return false;
  return is_buffer ? role == ResourceRole::Counter && type->shape.buffer == BufferKind::Structured
                   : role != ResourceRole::Counter;
}

bool has_vertex_attributes(const Module& module) {
  for (const EntryPoint* entry : module.entries) {
    for (const SignatureElement& element : entry->signature) {
      if (entry->stage == Stage::Vertex && !element.is_output && element.variable.location != kUnset)
        return true;
    }
  }
  return false;
}

class TableFiller {
 public:
  TableFiller(Module& module, Table table, List<const Resource*> declared)
      : module_(module),
        program_(Program::of(module)),
        table_(table),
        declared_(declared),
        size_(table == Table::Buffer && has_vertex_attributes(module) ? kFirstVertexBuffer
                                                                      : kTableSizes[static_cast<u8>(table)]) {
    for (Global* global : module.globals) {
      if (global->resource && table_of(global->type) == table) bound_.push(global);
    }
  }

  void fill() {
    if (bound_.empty() || place_by_declaration()) return;
    u32 next = 0;
    for (const Global* global : bound_) next = place(global, next);
    if (Global* sizes = own_sizes()) place(sizes, next);
  }

 private:
  static u32 length_of(const Global* global) { return max(array_length(*global), 1U); }
  static Pair<const Resource*, u64> key(const Resource* declared, ResourceRole role) {
    return {declared, is_companion(role) ? static_cast<u64>(role) : 0};
  }

  Global* own_sizes() const { return table_ == Table::Buffer ? program_.buffer_sizes : nullptr; }

  void reserve(ResourceRole role, bool is_addition) {
    for (const Resource* declared : declared_) {
      if (!may_need(*declared, role, table_, is_addition) || declared->length == 0 ||
          declared->length > size_)
        continue;
      reserved_[key(declared, role)] = end_;
      end_ += declared->length;
    }
  }

  /// False if that would put something that is used past the table's end.
  bool place_by_declaration() {
    reserve(ResourceRole::Resource, false);
    const u32 sizes_index = table_ == Table::Buffer ? end_++ : 0;
    for (const ResourceRole role : {ResourceRole::Counter, ResourceRole::Resource, ResourceRole::TextureSize})
      reserve(role, true);

    for (const Global* global : bound_) {
      const Resource& resource = *global->resource;
      const u32* first = reserved_.find(key(resource.declaration, resource.role));
      const u32 element = resource.element == kUnset ? 0 : resource.element;
      if (!first || u64{*first} + element + length_of(global) > size_) return false;
      program_.indices[global] = *first + element;
    }
    if (!own_sizes()) return true;
    program_.indices[own_sizes()] = sizes_index;
    return sizes_index < size_;
  }

  u32 place(const Global* global, u32 index) {
    program_.indices[global] = index;
    const u32 end = index + length_of(global);
    if (index <= size_ && end > size_) {
      Diagnostic& error = module_.context.diagnostics.report(global->loc, kOutOfIndices, name_of(table_),
                                                             global->name, size_);
      error.note({}, "use fewer {}s, or compile fewer entry points together", name_of(table_));
      if (global == own_sizes())
        error.note({}, "it holds the buffers' sizes, for GetDimensions and the range guards");
    }
    return end;
  }

  Module& module_;
  Program& program_;
  Table table_;
  List<const Resource*> declared_;
  u32 size_;
  u32 end_ = 0;
  Vec<Global*> bound_{module_.arena};
  Map<Pair<const Resource*, u64>, u32> reserved_{module_.arena};
};

List<Inst*> find_lengths(Module& module) {
  Vec<Inst*> lengths(module.arena);
  for (const Global* global : module.globals) {
    if (global->space != Space::Storage) continue;
    for (const Use* use : global->uses()) {
      if (use->user->op == Op::ArrayLength) lengths.push(use->user);
      if (array_length(*global) == 0) continue;
      for (const Use* element_use : use->user->uses()) {
        if (element_use->user->op == Op::ArrayLength) lengths.push(element_use->user);
      }
    }
  }
  return lengths.list();
}

}  // namespace

void assign_indices(Module& module) {
  Program& program = Program::of(module);
  const List<Inst*> lengths = find_lengths(module);
  if (!lengths.empty()) {
    program.buffer_sizes = module.add_global(Space::Uniform, module.types.array(module.types.uint32(), 0),
                                             module.name("buffer_sizes"), lengths[0]->operand(0)->loc);
  }

  Vec<const Resource*> declared(module.arena);
  for (const Resource* resource : module.bindings->declared) {
    u32 position = declared.size();
    while (position > 0 && comes_before(*resource, *declared[position - 1])) --position;
    declared.insert(position, resource);
  }
  for (const Table table : {Table::Buffer, Table::Texture, Table::Sampler})
    TableFiller(module, table, declared.list()).fill();

  for (Inst* length : lengths) {
    Global* buffer = root_of(length->operand(0))->as<Global>();
    program.measured.add(buffer);
    Builder builder(module, length);
    Value* index = builder.int32(static_cast<i32>(program.indices.get(buffer)));
    if (const Inst* element = length->operand(0)->as(Op::Access))
      index = builder.apply(Op::Add, {builder.convert(index, Scalar::U32), element->operand(1)});
    // The buffer stays an operand, so that the host is told of one that is only measured.
    Value* bytes = builder.native(kBufferSize, length->type, {program.buffer_sizes, index, buffer});
    length->replace_with(builder.apply(
        Op::Divide, {bytes, builder.uint32(metal_layout(module, buffer_contents(*buffer))->stride)}));
  }
}

}  // namespace refract::msl
