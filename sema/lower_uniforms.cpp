#include "ir/resource.h"
#include "sema/lower.h"

// What the host supplies: resources, and data in constant buffers. A struct that holds both is
// split between the two, and put together again where it is used.
namespace refract::sema {

namespace {

constexpr Error<3> kWrongRegister{"wrong-register", "'{}' needs a '{}' register, not '{}'"};
constexpr Error<2> kTooManyResources{"struct-too-large", "'{}' holds more than {} resources"};

constexpr u32 kMaxResourcesInVariable = 4096;

char register_class_of(const ir::Type* type) {
  if (type->is(ir::TypeKind::Sampler)) return 's';
  if (type->is(ir::TypeKind::Buffer) && type->shape.buffer == ir::BufferKind::Constant) return 'b';
  return type->shape.is_writable ? 'u' : 't';
}

ir::Global* add_resource(Lowerer& lowerer, const Declared& declared, Name name, const ir::Type* type) {
  const std::span<char> identifier = lowerer.arena.copy(List<char>(name.text()));
  for (char& c : identifier) c = c == '.' ? '_' : c;
  ir::Global* global = lowerer.module.add_global(
      ir::Space::Resource, type, lowerer.module.name({identifier.data(), identifier.size()}), declared.loc);
  const Attributes& attributes = *declared.attributes;
  const ast::Register& written = declared.annotations->binding;
  ir::Resource& resource = *(global->resource = lowerer.arena.make<ir::Resource>(name, declared.loc, type));
  if (attributes.is_push_constant) resource.role = ir::ResourceRole::PushConstants;
  resource.register_class = register_class_of(ir::innermost_element(type));
  if (written.letter == resource.register_class) resource.register_index = written.index;
  resource.register_space = written.space;
  resource.vk_binding = attributes.binding;
  resource.vk_set = attributes.set;
  resource.is_host_owned = !attributes.spellings.empty();
  resource.vk_counter_binding = attributes.counter_binding;
  resource.image_format = attributes.image_format;
  resource.has_loose_uniforms = attributes.has_loose_uniforms;
  resource.is_globally_coherent = declared.modifiers.has(ast::Modifier::GloballyCoherent);
  return global;
}

/// As with DXC, only a resource that is used needs the right class of register.
void check_register(Lowerer& lowerer, const Declared& declared, const ir::Resource& resource) {
  const ast::Register& written = declared.annotations->binding;
  // Constants had `c` registers before there were buffers.
  if (written.letter && written.letter != resource.register_class && written.letter != 'c') {
    lowerer.diagnostics.report(written.loc, kWrongRegister, declared.name, resource.register_class,
                               written.letter);
  }
}

/// `type` without its resources.
const ir::Type* data_type(Lowerer& lowerer, const Type* type) {
  if (!contains_object(type)) return lower_type(lowerer, type);
  if (type->is(TypeKind::Array))
    return lowerer.module.types.array(data_type(lowerer, type->element), type->count);
  if (const ir::Type* known = lowerer.data_types.get(type)) return known;
  const ir::Type* whole = lower_type(lowerer, type);
  Vec<ir::Member> members(lowerer.arena);
  for (const Field* field : type->record->fields) {
    if (!holds_data(field->type) || field->bit_offset > 0) continue;
    ir::Member& member = members.push(whole->members[field->index]);
    if (contains_object(field->type)) member.type = data_type(lowerer, field->type);
  }
  return lowerer.data_types[type] = lowerer.module.types.structure(whole->name, members.list());
}

/// `PerFrame` gives `perFrame`, and `GPUState` gives `gpuState`.
Name lower_first_word(Lowerer& lowerer, string_view name) {
  const std::span<char> letters = lowerer.arena.copy(List<char>(name));
  for (size_t i = 0; i < name.size() && to_lower(name[i]) != name[i]; ++i) {
    const bool starts_second_word = i > 0 && i + 1 < name.size() && to_upper(name[i + 1]) != name[i + 1];
    if (!starts_second_word) letters[i] = to_lower(name[i]);
  }
  return lowerer.module.name({letters.data(), letters.size()});
}

void declare_block(Lowerer& lowerer, const UniformBlock& block) {
  if (block.members.empty()) return;
  Vec<ir::Member> members(lowerer.arena);
  members.reserve(block.members.size());
  for (const Variable* variable : block.members) {
    lowerer.member_indices[variable] = members.size();
    ir::Member& member = members.push(member_for(*variable, data_type(lowerer, variable->type)));
    if (block.is_loose && variable->annotations->binding.letter == 'c')
      member.offset = 16 * variable->annotations->binding.index;
  }
  // The struct and its one instance need different names: `Camera` and `camera`.
  const string_view name = block.name.text().substr(block.is_loose ? 1 : 0);

  ir::Types& types = lowerer.module.types;
  const ir::ResourceShape shape{.buffer = block.is_texture_buffer ? ir::BufferKind::Table
                                                                  : ir::BufferKind::Constant};
  const ir::Type* contents = types.structure(
      lowerer.module.name(format(lowerer.arena, "{}{}", to_upper(name[0]), name.substr(1))), members.list());
  ir::Global* global =
      add_resource(lowerer, block, block.name, types.resource(ir::TypeKind::Buffer, shape, contents));
  global->name = lower_first_word(lowerer, name);
  global->resource->is_loose_globals = block.name == "$Globals";

  lowerer.blocks[&block] = global;
}

/// Declares each resource within a variable. One inside an array of structs is an array of that shape.
class ResourceSplitter {
 public:
  ResourceSplitter(Lowerer& lowerer, const Variable& variable)
      : lowerer_(lowerer), variable_(variable), lengths_(lowerer.arena), globals_(lowerer.arena) {}

  List<ir::Global*> split() {
    visit(variable_.type, variable_.name.text());
    return globals_.list();
  }

 private:
  void visit(const Type* type, string_view name) {
    if (type->is(TypeKind::Array)) {
      lengths_.push(type->count);
      visit(type->element, name);
      lengths_.pop();
    } else if (type->is(TypeKind::Object)) {
      add(type, name);
    } else {
      for (const Field* field : type->record->fields) {
        if (contains_object(field->type))
          visit(field->type, field->is_base ? name : format(lowerer_.arena, "{}.{}", name, field->name));
      }
    }
  }

  void add(const Type* object, string_view name) {
    if (globals_.size() == kMaxResourcesInVariable) {
      lowerer_.diagnostics.report(variable_.loc, kTooManyResources, variable_.name, kMaxResourcesInVariable);
      lowerer_.program.context.abandon();
    }
    const ir::Type* type = lower_type(lowerer_, object);
    u32 length = 1;
    for (u32 i = lengths_.size(); i-- > 0;) {
      type = lowerer_.module.types.array(type, lengths_[i]);
      length *= lengths_[i];
    }
    ir::Resource& resource =
        *globals_.push(add_resource(lowerer_, variable_, lowerer_.module.name(name), type))->resource;
    resource.is_append_or_consume =
        object->is(ObjectName::AppendBuffer) || object->is(ObjectName::ConsumeBuffer);

    // A struct's register and binding are those of its first resource.
    if (resource.register_index != kUnset) {
      resource.register_index += registers_taken_;
      registers_taken_ += length;
    }
    if (resource.vk_binding != kUnset) resource.vk_binding += globals_.size() - 1;
  }

  Lowerer& lowerer_;
  const Variable& variable_;
  Vec<u32> lengths_;
  Vec<ir::Global*> globals_;
  u32 registers_taken_ = 0;
};

/// How many resource globals `type` is split into.
u32 object_count(const Type* type) {
  type = innermost(type);
  if (!type->record) return type->is(TypeKind::Object) ? 1 : 0;
  u32 count = 0;
  for (const Field* field : type->record->fields) count += object_count(field->type);
  return count;
}

/// Takes what `type` needs from the front of `resources`. `data` points to the rest, if it has any.
ir::Value* reassemble(Lowerer& lowerer, const Type* type, ir::Value* data, List<ir::Value*>& resources) {
  ir::Builder& builder = lowerer.builder;
  const ir::Type* result = lower_type(lowerer, type);
  if (!contains_object(type)) return builder.load(data);
  if (innermost(type)->is(TypeKind::Object)) {
    ir::Value* resource = resources[0];
    resources = resources.subspan(1);
    return resource;
  }
  if (type->is(TypeKind::Array)) {
    const List<ir::Value*> arrays = resources;
    return builder.construct_each(result, [&](u32 index) {
      Vec<ir::Value*> elements(lowerer.arena);
      for (ir::Value* array : arrays.first(object_count(type))) elements.push(builder.extract(array, index));
      List<ir::Value*> remaining = elements.list();
      resources = arrays.subspan(elements.size());
      return reassemble(lowerer, type->element, data ? builder.access(data, index) : nullptr, remaining);
    });
  }
  Vec<ir::Value*> members(lowerer.arena);
  u32 data_index = 0;
  for (const Field* field : type->record->fields) {
    if (field->bit_offset == 0)
      members.push(reassemble(lowerer, field->type,
                              holds_data(field->type) ? builder.access(data, data_index++) : nullptr,
                              resources));
  }
  return builder.construct(result, members.list());
}

const char* unsupported_feature(const Variable& variable) {
  const Type* inner = innermost(variable.type);
  if (variable.attributes->unsupported || (variable.block && variable.block->attributes->unsupported))
    return "a variable with Vulkan's own storage class or decoration";
  if (inner->is(TypeKind::Object) && inner->object->is_rasterizer_ordered)
    return "a rasterizer-ordered view: use the 'RW' type if the order of writes does not matter";
  return inner->record && variable.type->is(TypeKind::Array) && variable.type->count == 0
             ? "an unbounded array of structs"
             : nullptr;
}

}  // namespace

void declare_binding(Lowerer& lowerer, const Binding& binding) {
  if (binding.block) {
    declare_block(lowerer, *binding.block);
    return;
  }
  const Variable& variable = *binding.variable;
  if (contains_object(variable.type)) {
    lowerer.resources[&variable] = ResourceSplitter(lowerer, variable).split();
    return;
  }
  const ir::Type* type = lowerer.module.types.resource(
      ir::TypeKind::Buffer,
      {.is_row_major = variable.is_row_major && innermost(variable.type)->is(TypeKind::Matrix)},
      lower_type(lowerer, variable.type));
  lowerer.resources[&variable] =
      lowerer.arena.copy<ir::Global*>({add_resource(lowerer, variable, variable.name, type)});
}

const Place* uniform_place(Lowerer& lowerer, const Variable& variable) {
  ir::Builder& builder = lowerer.builder;
  const char* feature = unsupported_feature(variable);
  if (feature) report_unsupported(lowerer, builder.loc, feature);
  // Lowering such a type is what reports it.
  if (feature || contains_unknown(variable.type) || variable.type->is(TypeKind::String))
    return value_place(lowerer, lowerer.module.zero(lower_type(lowerer, variable.type)));

  ir::Value* data = nullptr;
  if (variable.block) {
    ir::Global* block = lowerer.blocks.get(variable.block);
    check_register(lowerer, *variable.block, *block->resource);
    data = builder.access(buffer_data(builder, block, block->type->element),
                          lowerer.member_indices.get(&variable));
  }
  const List<ir::Global*> globals = lowerer.resources.get(&variable);
  if (!contains_object(variable.type))
    return pointer_place(lowerer, data ? data : buffer_data(builder, globals[0], globals[0]->type->element));
  if (innermost(variable.type)->is(TypeKind::Object))
    check_register(lowerer, variable, *globals[0]->resource);
  Vec<ir::Value*> values(lowerer.arena);
  for (ir::Global* global : globals) values.push(global);
  List<ir::Value*> remaining = values.list();
  return value_place(lowerer, reassemble(lowerer, variable.type, data, remaining));
}

}  // namespace refract::sema
