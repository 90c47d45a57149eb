#include "ir/layout.h"

#include "ir/resource.h"

namespace refract::ir {
namespace {

u32 capped(u64 size) { return static_cast<u32>(min(size, u64{kMaxLayoutSize})); }

bool is_direct3d(Packing packing) { return packing == Packing::Rows || packing == Packing::Tight; }

/// Whether arrays, their elements and structs each start a row.
bool aligns_to_rows(Packing packing) {
  return packing == Packing::Rows || packing == Packing::Std140 || packing == Packing::RelaxedStd140;
}

Layout repeated(const Type* type, const Layout* element, u32 count, Packing packing) {
  Layout layout{.type = type, .element = element};
  if (element->size == 0) return layout;
  layout.alignment = aligns_to_rows(packing) ? max(element->alignment, kRowSize) : element->alignment;
  layout.stride = round_up(element->size, layout.alignment);
  if (count == 0) return layout;
  const u32 last = packing == Packing::Rows ? element->size : layout.stride;
  layout.size = capped(u64{layout.stride} * (count - 1) + last);
  return layout;
}

/// The first offset from `end` on where the packing lets a member start.
u32 next_offset(u32 end, const Layout& member, Packing packing) {
  const Type* type = member.type;
  const bool is_vector = type->is(TypeKind::Vector) ||
                         (type->is(TypeKind::Matrix) && (type->count == 1 || type->element->count == 1));
  const bool is_relaxed = packing == Packing::RelaxedStd140 || packing == Packing::RelaxedStd430;
  const u32 offset = round_up(end, is_relaxed && is_vector ? size_of(type->scalar) : member.alignment);
  const bool minds_rows = is_vector && (is_relaxed || packing == Packing::Rows);
  return minds_rows && offset % kRowSize + member.size > kRowSize ? round_up(offset, kRowSize) : offset;
}

}  // namespace

Packing packing_of(BufferKind kind, BufferLayout layout) {
  if (kind == BufferKind::Raw || kind == BufferKind::Typed) return Packing::Tight;
  const bool is_constant = kind == BufferKind::Constant;
  switch (layout) {
    case BufferLayout::Direct3D: return kind == BufferKind::Structured ? Packing::Tight : Packing::Rows;
    case BufferLayout::Vulkan: return is_constant ? Packing::RelaxedStd140 : Packing::RelaxedStd430;
    case BufferLayout::OpenGL: return is_constant ? Packing::Std140 : Packing::Std430;
    case BufferLayout::Scalar: break;
  }
  return Packing::Tight;
}

Packing packing_of(const Resource& resource, const Options& options) {
  if (resource.role != ResourceRole::PushConstants) {
    return packing_of(innermost_element(resource.type)->shape.buffer, options.layout);
  }
  // Direct3D has no push constants; Vulkan packs them as it does a storage buffer.
  const bool is_default = options.layout == BufferLayout::Direct3D;
  return packing_of(BufferKind::Structured, is_default ? BufferLayout::Vulkan : options.layout);
}

const Layout* Layouts::of(const Type* type, Packing packing, bool is_row_major) {
  is_row_major = is_row_major && innermost_element(type)->is(TypeKind::Matrix);
  const Pair<const Type*, u64> key{type, static_cast<u64>(packing) * 2 + (is_row_major ? 1 : 0)};
  if (const Layout* known = known_.get(key)) return known;

  Layout layout{.type = type};
  switch (type->kind) {
    case TypeKind::Scalar:
    case TypeKind::Atomic: layout.size = layout.alignment = size_of(type->scalar); break;
    case TypeKind::Vector: layout = of_vector(type, packing); break;
    case TypeKind::Matrix: layout = of_matrix(type, packing, is_row_major); break;
    case TypeKind::Array:
      layout = repeated(type, of(type->element, packing, is_row_major), type->count, packing);
      break;
    case TypeKind::Struct: layout = of_struct(type, packing); break;
    default: break;
  }
  return known_[key] = arena_.make<Layout>(layout);
}

const Layout* Layouts::of_buffer(const Type* buffer, Packing packing) {
  const ResourceShape& shape = buffer->shape;
  const bool is_single = shape.buffer == BufferKind::Constant || shape.buffer == BufferKind::Table;
  return of(is_single ? buffer->element : types_.array(buffer->element, 0), packing, shape.is_row_major);
}

const Layout* Layouts::of_buffer(const Resource& resource, const Options& options) {
  return of_buffer(innermost_element(resource.type), packing_of(resource, options));
}

Layout Layouts::of_vector(const Type* type, Packing packing) {
  const Layout* scalar = of(types_.scalar(type->scalar), packing);
  const u32 aligned_width = is_direct3d(packing) ? 1 : round_up(type->count, 2U);
  return {.type = type,
          .size = scalar->size * type->count,
          .alignment = scalar->size * aligned_width,
          .stride = scalar->size,
          .element = scalar};
}

Layout Layouts::of_matrix(const Type* type, Packing packing, bool is_row_major) {
  const u32 columns = type->element->count;
  if (!is_row_major) {
    const Layout* transposed = of(types_.matrix(type->scalar, columns, type->count), packing, true);
    Layout layout = *transposed;
    layout.type = type;
    layout.transposed = transposed;
    return layout;
  }
  const Layout* row = of(type->element, packing);
  if (type->count == 1) {
    return {
        .type = type, .size = row->size, .alignment = row->alignment, .stride = row->size, .element = row};
  }
  // SPIR-V has no matrix of one column, so DXC makes it a vector.
  if (columns == 1 && !is_direct3d(packing)) {
    Layout layout = of_vector(types_.vector(type->scalar, type->count), packing);
    layout.type = type;
    return layout;
  }
  return repeated(type, row, type->count, packing);
}

Layout Layouts::of_struct(const Type* type, Packing packing) {
  const std::span<Field> fields = arena_.array<Field>(type->count);
  Layout layout{.type = type, .fields = List<Field>(fields)};

  // Members that `packoffset` or `register` leaves free follow all those that it places.
  u32 end = 0;
  for (u32 i = 0; i < type->count; ++i) {
    const Member& member = type->members[i];
    fields[i].layout = of(member.type, packing, member.is_row_major);
    if (member.offset != kUnset && !member.has_vulkan_offset) {
      end = max(end, capped(u64{member.offset} + fields[i].layout->size));
    }
  }
  for (u32 i = 0; i < type->count; ++i) {
    const Member& member = type->members[i];
    const Layout& part = *fields[i].layout;
    fields[i].offset = capped(member.offset != kUnset ? member.offset : next_offset(end, part, packing));
    end = max(end, capped(u64{fields[i].offset} + part.size));
    layout.alignment = max(layout.alignment, part.alignment);
  }

  if (end != 0 && aligns_to_rows(packing)) layout.alignment = max(layout.alignment, kRowSize);
  layout.size = packing == Packing::Rows ? end : round_up(end, layout.alignment);
  return layout;
}

}  // namespace refract::ir
