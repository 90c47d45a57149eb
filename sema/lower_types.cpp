#include "sema/lower.h"

namespace refract::sema {

namespace {

const ir::Type* lower_struct(Lowerer& lowerer, const Type* type) {
  Vec<ir::Member> members(lowerer.arena);
  for (const Field* field : type->record->fields) {
    if (field->index < members.size()) continue;
    members.push(member_for(*field, lower_type(lowerer, storage_type(lowerer, *field))));
  }
  return lowerer.module.types.structure(type->name ? type->name : lowerer.module.name("Unnamed"),
                                        members.list());
}

const ir::Type* lower_anew(Lowerer& lowerer, const Type* type) {
  ir::Types& types = lowerer.module.types;
  switch (type->kind) {
    case TypeKind::Void: return types.void_type();
    case TypeKind::Scalar:
    case TypeKind::Vector:
    case TypeKind::Enum: return types.vector(lowered(type->scalar), type->columns);
    case TypeKind::Matrix: return types.matrix(lowered(type->scalar), type->rows, type->columns);
    case TypeKind::Array: return types.array(lower_type(lowerer, type->element), type->count);
    case TypeKind::Struct: return lower_struct(lowerer, type);
    case TypeKind::Object:
      if (type->is_sampler()) return types.resource(ir::TypeKind::Sampler, type->shape, nullptr);
      return types.resource(type->is_texture() ? ir::TypeKind::Texture : ir::TypeKind::Buffer, type->shape,
                            lower_type(lowerer, type->element));
    default:
      if (type != lowerer.program.types.unknown()) {
        Text text(lowerer.arena);
        report_unsupported(lowerer, lowerer.builder.loc, (text << "the type '" << *type << '\'').view());
      }
      return types.uint32();
  }
}

}  // namespace

const Type* storage_type(Lowerer& lowerer, const Field& field) {
  if (!field.bit_width) return field.type;
  const u32 size = ir::size_of(lowered(field.type->scalar));
  return lowerer.program.types.scalar(size == 2 ? Scalar::Uint16
                                                : (size == 4 ? Scalar::Uint : Scalar::Uint64));
}

ir::Member member_for(const Declared& declared, const ir::Type* type) {
  ir::Member member{
      .name = declared.name, .type = type, .loc = declared.loc, .is_row_major = declared.is_row_major};
  if (declared.annotations->packoffset_loc) {
    member.offset = declared.annotations->packoffset_bytes;
  } else if (declared.attributes->offset != kUnset) {
    member.offset = declared.attributes->offset;
    member.has_vulkan_offset = true;
  }
  return member;
}

const ir::Type* lower_type(Lowerer& lowerer, const Type* type) {
  if (type->id >= lowerer.lowered_types.size()) lowerer.lowered_types.resize(type->id + 1);
  if (!lowerer.lowered_types[type->id]) {
    const ir::Type* result = lower_anew(lowerer, type);
    lowerer.lowered_types[type->id] = result;
  }
  return lowerer.lowered_types[type->id];
}

}  // namespace refract::sema
