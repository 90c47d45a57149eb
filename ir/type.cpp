#include "ir/type.h"

#include "ir/text_form.h"

namespace refract::ir {
namespace {

/// Everything but its element that tells an interned type from another.
u64 key_of(const Type& type) {
  const ResourceShape& shape = type.shape;
  u64 key = type.count;
  for (const u8 field :
       {static_cast<u8>(type.kind), static_cast<u8>(type.scalar), static_cast<u8>(shape.dimension),
        static_cast<u8>(shape.buffer), static_cast<u8>(shape.normalization)}) {
    key = key << 4 | field;
  }
  for (const bool flag : {shape.is_arrayed, shape.is_multisampled, shape.is_writable, shape.is_comparison,
                          shape.is_row_major}) {
    key = key << 1 | (flag ? 1 : 0);
  }
  return key;
}

void print_resource(Text& text, const Type& type, Callback<void(const Type&)> print_part) {
  const ResourceShape& shape = type.shape;
  if (type.is(TypeKind::Sampler)) {
    text << "sampler";
  } else if (type.is(TypeKind::Texture)) {
    text << "texture_" << kDimensionNames[static_cast<u32>(shape.dimension)];
  } else {
    text << kBufferKindNames[static_cast<u32>(shape.buffer)] << "_buffer";
  }
  char separator = '<';
  const auto item = [&]() -> Text& {
    text << separator << (separator == ',' ? " " : "");
    separator = ',';
    return text;
  };
  if (type.element) {
    item();
    print_part(*type.element);
  }
  if (shape.normalization != Normalization::None) {
    item() << (shape.normalization == Normalization::Unorm ? "unorm" : "snorm");
  }
  for (const ShapeFlag& flag : kShapeFlags) {
    if (shape.*flag.field) item() << flag.name;
  }
  if (separator == ',') text << '>';
}

}  // namespace

Types::Types(Arena& arena) : arena_(arena), all_(arena), interned_(arena) { add({}); }

const Type* Types::add(Type type) {
  type.id = all_.size();
  if (type.is_resource()) {
    type.has_resource = true;
  } else if (type.element) {
    type.has_resource = type.element->has_resource;
    type.scalars = type.element->scalars;
  } else if (type.is(TypeKind::Scalar)) {
    type.scalars = static_cast<u16>(bit_of(type.scalar));
  }
  for (const Member& member : type.members) {
    type.has_resource |= member.type->has_resource;
    type.scalars |= member.type->scalars;
  }
  return all_.push(arena_.make<Type>(type));
}

const Type* Types::intern(const Type& type) {
  const Type*& interned = interned_[{type.element, key_of(type)}];
  if (!interned) interned = add(type);
  return interned;
}

const Type* Types::void_type() { return all_[0]; }

const Type* Types::vector(Scalar scalar, u32 width) {
  assert(width >= 1 && width <= 4);
  const Type*& type = vectors_[static_cast<u32>(scalar)][width - 1];
  if (type) return type;
  if (width == 1) return type = add({.kind = TypeKind::Scalar, .scalar = scalar, .count = 1});
  return type =
             add({.kind = TypeKind::Vector, .scalar = scalar, .count = width, .element = vector(scalar, 1)});
}

const Type* Types::matrix(Scalar scalar, u32 rows, u32 columns) {
  assert(rows >= 1 && rows <= 4);
  return intern(
      {.kind = TypeKind::Matrix, .scalar = scalar, .count = rows, .element = vector(scalar, columns)});
}

const Type* Types::with_scalar(const Type* shape, Scalar scalar) {
  assert(shape->is_numeric());
  return shape->is(TypeKind::Matrix) ? matrix(scalar, shape->count, shape->element->count)
                                     : vector(scalar, shape->count);
}

const Type* Types::array(const Type* element, u32 count) {
  return intern({.kind = TypeKind::Array, .count = count, .element = element});
}

const Type* Types::pointer(const Type* pointee) {
  return intern({.kind = TypeKind::Pointer, .element = pointee});
}

const Type* Types::atomic(Scalar scalar) {
  return intern({.kind = TypeKind::Atomic, .scalar = scalar, .element = vector(scalar, 1)});
}

const Type* Types::resource(TypeKind kind, ResourceShape shape, const Type* element) {
  return intern({.kind = kind, .shape = shape, .element = element});
}

const Type* Types::structure(Name name, List<Member> members) {
  return add(
      {.kind = TypeKind::Struct, .count = members.count(), .name = name, .members = arena_.copy(members)});
}

void print_type(Text& text, const Type& type, Callback<void(const Type&)> print_part) {
  const string_view scalar = kScalarNames[static_cast<u32>(type.scalar)];
  switch (type.kind) {
    case TypeKind::Void: text << "void"; break;
    case TypeKind::Scalar: text << scalar; break;
    case TypeKind::Vector: text << scalar << 'x' << type.count; break;
    case TypeKind::Matrix: text << scalar << 'x' << type.count << 'x' << type.element->count; break;
    case TypeKind::Struct: text << '$' << type.name; break;
    case TypeKind::Atomic: text << "atomic<" << scalar << '>'; break;
    case TypeKind::Pointer:
      text << '*';
      print_part(*type.element);
      break;
    case TypeKind::Array:
      text << '[';
      if (type.count > 0) text << type.count;
      text << ']';
      print_part(*type.element);
      break;
    default: print_resource(text, type, print_part);
  }
}

Text& operator<<(Text& text, const Type& type) {
  print_type(text, type, [&](const Type& part) { text << part; });
  return text;
}

}  // namespace refract::ir
