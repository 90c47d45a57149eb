#include "driver/interface.h"

#include "ir/passes/unpack_typed_buffers.h"

namespace refract {
namespace {

using ir::TypeKind;

constexpr string_view kScalarNames[] = {"bool",    "int16_t",  "uint16_t", "int",   "uint",
                                        "int64_t", "uint64_t", "half",     "float", "double"};

/// Whether two resources, perhaps of different modules, are the same thing to a host.
bool is_same_binding(const ir::Resource& a, const ir::Resource& b) {
  return a.name == b.name && a.role == b.role && a.element == b.element &&
         a.declaration->slot.group == b.declaration->slot.group &&
         a.declaration->slot.binding == b.declaration->slot.binding;
}

Interface::Binding binding_of(ir::Module& module, const ir::Resource& resource) {
  Interface::Binding binding{&resource, nullptr, nullptr, Vec<Interface::Instance>(module.arena)};
  const ir::Type* type = ir::innermost_element(resource.type);
  if (!type->is(TypeKind::Buffer) || resource.role == ir::ResourceRole::Counter) return binding;
  binding.layout = ir::Layouts(module.arena, module.types).of_buffer(resource, module.options);
  if (type->shape.buffer == ir::BufferKind::Typed) binding.format = ir::typed_buffer_format(module, resource);
  return binding;
}

/// A second GLSL version has the same key, and the same things to say.
void add_instance(Vec<Interface::Instance>& instances, Interface::Instance added) {
  for (const Interface::Instance& instance : instances) {
    if (instance.target->key == added.target->key) return;
  }
  instances.push(added);
}

void add_target(Interface::Entry& merged, Reflector& target, const ir::EntryPoint& entry) {
  add_instance(merged.instances, {&target, &entry});

  const u32 known_count = merged.bindings.size();
  for (const ir::Global* global : target.bindings(entry)) {
    Interface::Binding* binding = nullptr;
    for (u32 i = 0; i < known_count && !binding; ++i) {
      if (is_same_binding(*merged.bindings[i].resource, *global->resource)) binding = &merged.bindings[i];
    }
    if (!binding) binding = &merged.bindings.push(binding_of(target.module, *global->resource));
    add_instance(binding->instances, {&target, &entry, global});
  }

  if (!merged.overrides.empty()) return;
  for (const ir::Global* global : ir::globals_of(target.module, entry)) {
    if (global->space == ir::Space::Override) merged.overrides.push(global);
  }
}

void append_resource_name(Text& text, const ir::Type* type) {
  static constexpr string_view kDimensions[] = {"1D", "2D", "3D", "Cube"};
  static constexpr string_view kBuffers[] = {"ConstantBuffer", "TextureBuffer", "StructuredBuffer",
                                             "ByteAddressBuffer", "Buffer"};
  const ir::ResourceShape& shape = type->shape;
  if (shape.is_writable) text << "RW";
  if (type->is(TypeKind::Sampler)) {
    text << (shape.is_comparison ? "SamplerComparisonState" : "SamplerState");
  } else if (type->is(TypeKind::Buffer)) {
    text << kBuffers[static_cast<u8>(shape.buffer)];
  } else {
    text << "Texture" << kDimensions[static_cast<u8>(shape.dimension)] << (shape.is_multisampled ? "MS" : "")
         << (shape.is_arrayed ? "Array" : "");
  }
}

void append_name(Text& text, const ir::Type* type) {
  if (type->is(TypeKind::Pointer)) type = type->element;
  const ir::Type* element = ir::innermost_element(type);
  if (element->is(TypeKind::Void)) {
    text << "void";
  } else if (element->is_resource()) {
    append_resource_name(text, element);
    if (element->element && element->shape.buffer != ir::BufferKind::Raw) {
      static constexpr string_view kNormalizations[] = {"", "unorm ", "snorm "};
      text << '<' << kNormalizations[static_cast<u8>(element->shape.normalization)];
      append_name(text, element->element);
      text << '>';
    }
  } else if (element->is(TypeKind::Struct)) {
    text << element->name;
  } else {
    text << kScalarNames[static_cast<u8>(element->scalar)];
    if (!element->is(TypeKind::Scalar)) text << element->count;
    if (element->is(TypeKind::Matrix)) text << 'x' << element->element->count;
  }
  for (; type != element; type = type->element) {
    type->count ? text.format("[{}]", type->count) : text << "[]";
  }
}

void write_requirement(Json& json, Arena& arena, const ir::Requirement& requirement) {
  const ir::Value* symbol = requirement.symbol;
  json.begin_object(Json::kOneLine).field("name", symbol->name).field("spelling", requirement.spelling);
  json.field("type", hlsl_name(arena, symbol->type));
  if (const auto* function = symbol->as<ir::Function>()) {
    json.key("parameters").begin_array();
    for (const ir::Parameter* parameter : function->parameters) {
      const string_view direction = parameter->type->is(TypeKind::Pointer) ? "inout " : "";
      json.value(format(arena, "{}{}", direction, hlsl_name(arena, parameter->type)));
    }
    json.end();
  }
  json.end();
}

void write_linkage(Json& json, const Reflector& target, const ir::EntryPoint& entry) {
  if (!entry.requirements.empty()) {
    json.key("requires").begin_array();
    for (const ir::Requirement& requirement : entry.requirements)
      write_requirement(json, target.module.arena, requirement);
    json.end();
  }
  if (!entry.is_library) return;
  json.field("preamble", target.preamble).key("exports").begin_array();
  for (const ir::Export& exported : entry.exports) {
    json.begin_object(Json::kOneLine)
        .field("name", exported.function->name)
        .field("spelling", exported.printed_name)
        .end();
  }
  json.end();
}

}  // namespace

Interface Interface::of(Arena& arena, List<Reflector*> targets) {
  Vec<Entry> entries(arena);
  for (Reflector* target : targets) {
    for (const ir::EntryPoint* entry : target->module.entries) {
      Entry* merged = nullptr;
      for (Entry& known : entries) {
        if (known.entry->name == entry->name && known.entry->stage == entry->stage) merged = &known;
      }
      if (!merged) {
        merged =
            &entries.push({entry, Vec<Instance>(arena), Vec<Binding>(arena), Vec<const ir::Global*>(arena)});
      }
      add_target(*merged, *target, *entry);
    }
  }
  return {entries.list()};
}

void Interface::Binding::write_slots(Json& json) const {
  for (const Instance& instance : instances) {
    json.key(instance.target->key).begin_object(Json::kOneLine);
    instance.target->write_binding(json, *instance.entry, *instance.global);
    json.end();
  }
}

void Interface::Entry::write_targets(Json& json) const {
  for (const Instance& instance : instances) {
    instance.target->write_entry(json.key(instance.target->key).begin_object(), *instance.entry);
    write_linkage(json, *instance.target, *instance.entry);
    json.end();
  }
}

string_view hlsl_name(Arena& arena, const ir::Type* type) {
  Text text(arena);
  append_name(text, type);
  return text.view();
}

}  // namespace refract
