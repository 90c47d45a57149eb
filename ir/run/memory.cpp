#include "ir/run/memory.h"

#include "ir/number.h"
#include "ir/run/texels.h"

namespace refract::ir {
namespace {

/// Counts stop here, so that they never wrap; no arena has room for this many.
constexpr u64 kMaxCells = u64{1} << 30;

bool is_leaf(const Type* type) {
  return type->is(TypeKind::Scalar) || type->is(TypeKind::Atomic) || type->is_resource();
}

}  // namespace

size_t Memory::cell_count(const Type* type) {
  if (is_leaf(type)) return 1;
  if (type->is(TypeKind::Vector)) return type->count;
  if (type->is(TypeKind::Void) || type->is(TypeKind::Pointer)) return 0;
  if (const size_t* known = counts_.find(type)) return *known;
  const size_t count = cell_offset(type, type->is(TypeKind::Struct) ? type->count : max(type->count, 1U));
  return counts_[type] = count;
}

size_t Memory::cell_offset(const Type* composite, u64 index) {
  u64 offset = composite->element ? index * cell_count(composite->element) : 0;
  for (u64 i = 0; !composite->element && i < index; ++i) offset += cell_count(composite->members[i].type);
  return static_cast<size_t>(min(offset, kMaxCells));
}

Cell* Memory::flatten(const Constant* constant, Cell* cells) {
  for (const Constant* part : constant->parts) cells = flatten(part, cells);
  if (!constant->parts.empty()) return cells;
  for (size_t left = cell_count(constant->type); left > 0; --left) *cells++ = {constant->bits, true};
  return cells;
}

const Layout* Memory::target_layout(const Type* type, TargetPacking packing, Space space, bool is_packed) {
  if (is_leaf(type) || (is_packed && type->is(TypeKind::Vector))) return layouts.of(type, Packing::Tight);
  const bool starts_row = space == Space::Uniform && packing.has_std140_uniforms;
  Layout layout{.type = type, .alignment = starts_row ? kRowSize : 1};
  if (type->is(TypeKind::Vector)) {
    layout = *layouts.of(type, Packing::Std430);
    if (packing.has_wide_vectors) layout.size = layout.alignment;
  } else if (type->element) {
    layout.element = target_layout(type->element, packing, space, is_packed);
    layout.alignment = max(layout.alignment, layout.element->alignment);
    layout.stride = round_up(layout.element->size, layout.alignment);
    layout.size = layout.stride * type->count;
  } else {
    Vec<Field> fields(arena_);
    for (const Member& member : type->members) {
      const Layout* part = target_layout(member.type, packing, space, member.is_packed);
      layout.size = fields.push({round_up(layout.size, part->alignment), part}).offset +
                    max(part->size, member.padded_size);
      layout.alignment = max(layout.alignment, part->alignment);
    }
    layout.fields = fields.list();
    layout.size = round_up(layout.size, layout.alignment);
  }
  return arena_.make<Layout>(layout);
}

u64 Memory::length(const Place& array) {
  const u64 size = array.bytes.size();
  const u32 stride = array.format ? array.format->bytes() : array.layout->stride;
  return array.offset < size && stride > 0 ? (size - array.offset) / stride : 0;
}

Place Memory::part(Place whole, const Type* type, u64 index) {
  Place place = whole;
  const bool is_unbounded = type->count == 0 && whole.layout;
  if (whole.is_outside || index >= (is_unbounded ? length(whole) : type->count)) {
    place.is_outside = true;
  } else if (whole.cells) {
    place.cells += cell_offset(type, index);
  } else if (whole.format) {
    place.offset += whole.layout ? index * whole.format->bytes() : 0;
    place.channel = whole.layout ? 0 : static_cast<u32>(index);
    place.layout = nullptr;
  } else if (type->is(TypeKind::Struct)) {
    place.offset += whole.layout->fields[index].offset;
    place.layout = whole.layout->fields[index].layout;
  } else if (!whole.layout) {
    place.offset += index * whole.component_stride;
  } else if (const Layout* columns = whole.layout->transposed) {
    place.offset += index * size_of(type->scalar);
    place.layout = nullptr;
    place.component_stride = columns->stride;
  } else {
    place.offset += index * whole.layout->stride;
    place.layout = whole.layout->element;
  }
  return place;
}

/// `visit` gets null for a scalar that is out of range.
bool Memory::for_each_scalar(const Place& place, const Type* type, Callback<void(Scalar, u8*)> visit) {
  if (is_leaf(type)) {
    const bool is_inside = !type->is_resource() && !place.is_outside &&
                           place.offset + size_of(type->scalar) <= place.bytes.size();
    visit(type->scalar, is_inside ? place.bytes.data() + place.offset : nullptr);
    return is_inside || type->is_resource();
  }
  bool is_inside = true;
  for (u32 i = 0; i < type->count; ++i)
    is_inside &= for_each_scalar(part(place, type, i), type->part(i), visit);
  return is_inside;
}

bool Memory::read(const Place& place, const Type* type, Cell* cells) {
  if (place.cells && !place.is_outside) {
    std::memcpy(cells, place.cells, cell_count(type) * sizeof(Cell));
    return true;
  }
  if (place.format && !place.is_outside) {
    Cell texel[4];
    decode_texel(*place.format, &place.bytes[place.offset], texel);
    for (u32 i = 0; i < cell_count(type); ++i)
      cells[i] = {convert_bits(scalar_of(*place.format), type->scalar, texel[place.channel + i].bits), true};
    return true;
  }
  return for_each_scalar(place, type, [&](Scalar scalar, const u8* bytes) {
    u64 bits = 0;
    for (u32 i = 0; bytes && i < size_of(scalar); ++i) bits |= u64{bytes[i]} << (8 * i);
    *cells++ = {scalar == Scalar::Bool ? min(bits, u64{1}) : bits, true};
  });
}

bool Memory::write(const Place& place, const Type* type, const Cell* cells) {
  if (place.cells && !place.is_outside) {
    std::memcpy(place.cells, cells, cell_count(type) * sizeof(Cell));
    return true;
  }
  if (place.format && !place.is_outside) {
    Cell texel[4];
    decode_texel(*place.format, &place.bytes[place.offset], texel);
    for (u32 i = 0; i < cell_count(type); ++i)
      texel[place.channel + i].bits = convert_bits(type->scalar, scalar_of(*place.format), cells[i].bits);
    encode_texel(*place.format, texel, &place.bytes[place.offset]);
    return true;
  }
  return for_each_scalar(place, type, [&](Scalar scalar, u8* bytes) {
    for (u32 i = 0; bytes && i < size_of(scalar); ++i) bytes[i] = static_cast<u8>(cells->bits >> (8 * i));
    ++cells;
  });
}

}  // namespace refract::ir
