#include "sema/type.h"

#include "sema/tree.h"

namespace refract::sema {

namespace {

struct ScalarInfo {
  const char* spelling;
  ir::Scalar lowered;
};

constexpr ScalarInfo kScalars[] = {
    {"bool", ir::Scalar::Bool},     {"literal int", ir::Scalar::I64},   {"min16int", ir::Scalar::I32},
    {"min16uint", ir::Scalar::U32}, {"int16_t", ir::Scalar::I16},       {"uint16_t", ir::Scalar::U16},
    {"int", ir::Scalar::I32},       {"uint", ir::Scalar::U32},          {"int64_t", ir::Scalar::I64},
    {"uint64_t", ir::Scalar::U64},  {"literal float", ir::Scalar::F64}, {"min16float", ir::Scalar::F32},
    {"half", ir::Scalar::F16},      {"half", ir::Scalar::F32},          {"float", ir::Scalar::F32},
    {"double", ir::Scalar::F64},
};

ir::ResourceShape shape_of(const BuiltinObject& builtin) {
  using enum ObjectName;
  const ObjectName name = builtin.name;
  ir::ResourceShape shape;
  if (name >= Texture2D && name <= Texture2DMSArray) shape.dimension = ir::Dimension::D2;
  if (name == Texture3D) shape.dimension = ir::Dimension::D3;
  if (name == TextureCube || name == TextureCubeArray) shape.dimension = ir::Dimension::Cube;
  if (name == Buffer) shape.buffer = ir::BufferKind::Typed;
  if (name >= StructuredBuffer && name <= ConsumeBuffer) shape.buffer = ir::BufferKind::Structured;
  if (name == ByteAddressBuffer) shape.buffer = ir::BufferKind::Raw;
  if (name == TextureBuffer) shape.buffer = ir::BufferKind::Table;
  shape.is_arrayed = name == Texture1DArray || name == Texture2DArray || name == Texture2DMSArray ||
                     name == TextureCubeArray;
  shape.is_multisampled = name == Texture2DMS || name == Texture2DMSArray;
  shape.is_writable = builtin.is_writable;
  shape.is_comparison = name == ComparisonSampler;
  return shape;
}

constexpr u32 kSpelledLevels = 4;

Text& spell(Text& text, const Type& type, u32 levels_left);

/// Arguments can double with each level, so the deeper ones are left out.
void spell_arguments(Text& text, List<TemplateValue> arguments, u32 levels_left) {
  if (levels_left == 0 && !arguments.empty()) {
    text << "<...>";
    return;
  }
  const char* separator = "<";
  for (const TemplateValue& argument : arguments) {
    text << separator;
    separator = ", ";
    if (argument.is_type) {
      spell(text << (argument.is_const ? "const " : ""), *argument.type, levels_left - 1);
    } else if (argument.type->scalar == Scalar::Bool) {
      text << (argument.value ? "true" : "false");
    } else {
      text << argument.value;
    }
  }
  if (!arguments.empty()) text << '>';
}

Text& spell(Text& text, const Type& type, u32 levels_left) {
  const char* scalar = kScalars[static_cast<u32>(type.scalar)].spelling;
  if (type.is_numeric() && type.name) return text << type.name;
  switch (type.kind) {
    case TypeKind::Void: return text << "void";
    case TypeKind::String: return text << "string";
    case TypeKind::Scalar: return text << scalar;
    case TypeKind::Vector: return text << scalar << u32{type.columns};
    case TypeKind::Matrix: return text << scalar << u32{type.rows} << 'x' << u32{type.columns};
    case TypeKind::Array:
      spell(text, *innermost(&type), levels_left);
      for (const Type* array = &type; array->is(TypeKind::Array); array = array->element) {
        text.format(array->count ? "[{}]" : "[]", array->count);
      }
      return text;
    case TypeKind::Object:
      text << type.object->spelling;
      return type.object->is_template ? spell(text << '<', *type.element, levels_left) << '>' : text;
    default:
      text << (type.name ? type.name.text() : "(unnamed)");
      if (type.record) spell_arguments(text, type.record->arguments, levels_left);
      return text;
  }
}

}  // namespace

ir::Scalar lowered(Scalar scalar) { return kScalars[static_cast<u32>(scalar)].lowered; }

Scalar concrete(Scalar scalar) {
  if (scalar == Scalar::LiteralInt) return Scalar::Int;
  return scalar == Scalar::LiteralFloat ? Scalar::Float : scalar;
}

Scalar common_scalar(Scalar a, Scalar b) {
  const Scalar higher = max(a, b);
  return is_literal(a) && is_literal(b) ? higher : concrete(higher);
}

bool Type::is_texture() const {
  return kind == TypeKind::Object && object->name >= ObjectName::Texture1D &&
         object->name <= ObjectName::TextureCubeArray;
}

const Type* innermost(const Type* type) {
  while (type->is(TypeKind::Array)) type = type->element;
  return type;
}

u32 derivation_depth(const Type* derived, const Type* base) {
  for (u32 depth = 1; derived->record && derived->record->base(); ++depth) {
    derived = derived->record->base()->type;
    if (derived == base) return depth;
  }
  return 0;
}

bool contains_object(const Type* type) {
  type = innermost(type);
  return type->is(TypeKind::Object) || (type->record && type->record->has_object);
}

bool is_open(const Type* type) {
  if (type->record) return type->record->is_interface;
  return type->is(TypeKind::Array) && type->count == 0 && !contains_object(type);
}

bool holds_data(const Type* type) {
  type = innermost(type);
  if (!type->record || !type->record->has_object)
    return type->kind >= TypeKind::Scalar && !type->is(TypeKind::Object);
  for (const Field* field : type->record->fields) {
    if (holds_data(field->type)) return true;
  }
  return false;
}

bool contains_unknown(const Type* type) {
  type = innermost(type);
  if (type->is(TypeKind::Object) && type->element) return contains_unknown(type->element);
  return type->is_unknown() || (type->record && type->record->has_unknown);
}

u64 leaf_count(const Type* type) {
  if (type->is(TypeKind::Array)) return type->count * leaf_count(type->element);
  return type->record ? type->record->leaves : type->components();
}

u32 coordinate_count(const Type* texture) {
  return min(static_cast<u32>(texture->shape.dimension) + 1, 3U) + (texture->shape.is_arrayed ? 1 : 0);
}

Types::Types(Arena& arena)
    : arena_(arena), interned_(arena), unknown_(add({})), void_(add({.kind = TypeKind::Void})) {}

Type* Types::add(const Type& type) {
  Type* added = arena_.make<Type>(type);
  added->id = count_++;
  return added;
}

const Type* Types::intern(const void* part, u64 detail, const Type& type) {
  const Type*& interned = interned_[{part, detail << 4 | static_cast<u8>(type.kind)}];
  if (!interned) interned = add(type);
  return interned;
}

const Type* Types::numeric(TypeKind kind, Scalar scalar, u32 rows, u32 columns) {
  const auto described = [&] {
    return Type{
        .kind = kind, .scalar = scalar, .rows = static_cast<u8>(rows), .columns = static_cast<u8>(columns)};
  };
  if (kind == TypeKind::Matrix)
    return intern(nullptr, u64{static_cast<u8>(scalar)} << 8 | rows << 4 | columns, described());
  const Type*& known = vectors_[static_cast<u32>(scalar)][kind == TypeKind::Scalar ? 0 : columns];
  if (!known) known = add(described());
  return known;
}

const Type* Types::with_scalar(const Type* shape, Scalar scalar) {
  return numeric(shape->is_numeric() ? shape->kind : TypeKind::Scalar, scalar, shape->rows, shape->columns);
}

const Type* Types::array(const Type* element, u32 count) {
  if (element->is_unknown()) return element;
  return intern(element, count, {.kind = TypeKind::Array, .count = count, .element = element});
}

const Type* Types::object(const BuiltinObject& builtin, const Type* element, ir::Normalization normalization,
                          bool is_row_major) {
  ir::ResourceShape shape = shape_of(builtin);
  shape.normalization = normalization;
  shape.is_row_major = is_row_major && element && innermost(element)->is(TypeKind::Matrix);
  const u64 detail = u64{static_cast<u8>(builtin.name)} << 8 | u64{static_cast<u8>(normalization)} << 3 |
                     (builtin.is_writable ? 4U : 0U) | (builtin.is_rasterizer_ordered ? 2U : 0U) |
                     (shape.is_row_major ? 1U : 0U);
  return intern(element, detail,
                {.kind = TypeKind::Object, .element = element, .object = &builtin, .shape = shape});
}

const Type* Types::twin(const Type* type, Name name) {
  Type copy = *type;
  copy.name = name;
  return intern(type, name.id(), copy);
}

const Type* Types::template_name(Name name, Template* pattern, const BuiltinObject* builtin) {
  return intern(pattern, name.id(),
                {.kind = TypeKind::Template, .name = name, .pattern = pattern, .object = builtin});
}

const Type* Types::unsupported(Name name) { return intern(nullptr, name.id(), {.name = name}); }

const Type* Types::string() { return intern(nullptr, 0, {.kind = TypeKind::String}); }

Text& operator<<(Text& text, const Type& type) { return spell(text, type, kSpelledLevels); }

Text& operator<<(Text& text, List<TemplateValue> arguments) {
  spell_arguments(text, arguments, kSpelledLevels);
  return text;
}

}  // namespace refract::sema
