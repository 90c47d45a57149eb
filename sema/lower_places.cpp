#include "ir/texture_queries.h"
#include "sema/lower.h"

namespace refract::sema {

/// Something that can be read and, if the checker said so, written. Most are a value or a
/// pointer; the rest are views of a `parent` that no pointer can express.
struct Place {
  enum class Kind : u8 { Value, Pointer, Texel, Part, Lanes, Cells, Bits, Converted };

  Kind kind;
  u8 lanes[4] = {};
  bool names_colors = false;
  const ir::Type* type = nullptr;
  const Place* parent = nullptr;
  union {
    ir::Value* value = nullptr;  // The value, the pointer, or a part's index.
    const ir::TextureCall* texel;
    const Field* field;
    const Expr* conversion;
  };
};

namespace {

using Kind = Place::Kind;

const Place* make(Lowerer& lowerer, const Place& place) { return lowerer.arena.make<Place>(place); }

ir::Value* part_of(ir::Builder& builder, ir::Value* whole, ir::Value* index) {
  if (!whole->type->is(ir::TypeKind::Struct)) return builder.index(whole, index);
  return builder.extract(whole, static_cast<u32>(index->as<ir::Constant>()->integer()));
}

const Place* part_place(Lowerer& lowerer, const Place* whole, ir::Value* index) {
  ir::Builder& builder = lowerer.builder;
  if (whole->type->is(ir::TypeKind::Scalar)) return whole;
  if (whole->kind == Kind::Value) return value_place(lowerer, part_of(builder, whole->value, index));
  if (whole->kind == Kind::Pointer) return pointer_place(lowerer, builder.access(whole->value, index));
  if (whole->kind == Kind::Lanes) {
    const ir::Type* lane_list = builder.types.vector(ir::Scalar::I32, whole->type->count);
    ir::Value* lanes =
        builder.construct_each(lane_list, [&](u32 i) { return builder.int32(whole->lanes[i]); });
    return part_place(lowerer, whole->parent, builder.index(lanes, index));
  }
  const auto* constant = index->as<ir::Constant>();
  const u32 position = whole->type->is(ir::TypeKind::Struct) ? static_cast<u32>(constant->integer()) : 0;
  return make(lowerer,
              {.kind = Kind::Part, .type = whole->type->part(position), .parent = whole, .value = index});
}

const Place* part_place(Lowerer& lowerer, const Place* whole, u32 index) {
  if (whole->kind == Kind::Value) return value_place(lowerer, lowerer.builder.extract(whole->value, index));
  return part_place(lowerer, whole, lowerer.builder.int32(static_cast<i32>(index)));
}

const Place* cell_place(Lowerer& lowerer, const Place* matrix, u8 cell) {
  return part_place(lowerer, part_place(lowerer, matrix, cell / 4U), cell % 4U);
}

/// While it lives, components are named as the author named them.
class LaneNames {
 public:
  LaneNames(Lowerer& lowerer, bool names_colors) : builder_(lowerer.builder) {
    builder_.names_colors = names_colors;
  }
  LaneNames(const LaneNames&) = delete;
  LaneNames& operator=(const LaneNames&) = delete;
  ~LaneNames() { builder_.names_colors = false; }

 private:
  ir::Builder& builder_;
};

const Place* swizzle_place(Lowerer& lowerer, const Expr& expr) {
  const Place* whole = lower_place(lowerer, expr.operand(0));
  const bool is_matrix = expr.kind == ExprKind::Cells;
  const LaneNames names(lowerer, expr.swizzle.names_colors);
  if (expr.type->columns == 1)
    return is_matrix ? cell_place(lowerer, whole, expr.swizzle.lanes[0])
                     : part_place(lowerer, whole, u32{expr.swizzle.lanes[0]});
  Place place{.kind = is_matrix ? Kind::Cells : Kind::Lanes,
              .names_colors = expr.swizzle.names_colors,
              .type = lower_type(lowerer, expr.type)};
  const bool is_nested = whole->kind == Kind::Lanes;
  place.parent = is_nested ? whole->parent : whole;
  for (u32 i = 0; i < expr.type->columns; ++i)
    place.lanes[i] = is_nested ? whole->lanes[expr.swizzle.lanes[i]] : expr.swizzle.lanes[i];
  return make(lowerer, place);
}

const Place* subscript_place(Lowerer& lowerer, const Expr& expr) {
  ir::Builder& builder = lowerer.builder;
  const Type* resource = expr.operand(0).type;
  const ir::Type* element = lower_type(lowerer, expr.type);
  ir::Value* object = lower_value(lowerer, expr.operand(0));
  if (!resource->is_texture()) {
    ir::Value* index = lower_value(lowerer, expr.operand(1));
    return pointer_place(
        lowerer, builder.access(buffer_data(builder, object, builder.types.array(element, 0)), index));
  }
  auto* call = lowerer.arena.make<ir::TextureCall>(object);
  ir::Value* slice = expr.operands.size() > 2 ? lower_value(lowerer, expr.operand(2)) : builder.int32(0);
  if (!resource->shape.is_writable) (resource->shape.is_multisampled ? call->sample : call->level) = slice;
  set_position(lowerer, *call, lower_value(lowerer, expr.operand(1)));
  return make(lowerer, {.kind = Kind::Texel, .type = element, .texel = call});
}

const Place* variable_place(Lowerer& lowerer, const Variable& variable) {
  if (variable.storage == Storage::Uniform) return uniform_place(lowerer, variable);
  const bool is_automatic = variable.storage <= Storage::Parameter && !variable.is_constant;
  const Slot slot = is_automatic ? lowerer.slot(variable) : global_slot(lowerer, variable);
  // A variable has no value yet within its own initializer.
  if (!slot.value)
    return pointer_place(lowerer, lowerer.builder.var(lower_type(lowerer, variable.type), variable.name));
  return slot.is_pointer ? pointer_place(lowerer, slot.value) : value_place(lowerer, slot.value);
}

const Place* find_place(Lowerer& lowerer, const Expr& expr) {
  switch (expr.kind) {
    case ExprKind::Variable: return variable_place(lowerer, *expr.variable);
    case ExprKind::Field: return field_place(lowerer, lower_place(lowerer, expr.operand(0)), *expr.field);
    case ExprKind::Swizzle:
    case ExprKind::Cells: return swizzle_place(lowerer, expr);
    case ExprKind::Index: {
      const Place* whole = lower_place(lowerer, expr.operand(0));
      return part_place(lowerer, whole, lower_value(lowerer, expr.operand(1)));
    }
    case ExprKind::Subscript: return subscript_place(lowerer, expr);
    case ExprKind::Contents:
      return pointer_place(lowerer, buffer_data(lowerer.builder, lower_value(lowerer, expr.operand(0)),
                                                lower_type(lowerer, expr.type)));
    default: break;
  }
  if (!expr.is_place) return value_place(lowerer, lower_value(lowerer, expr));
  if (expr.kind == ExprKind::Convert) {
    return make(lowerer, {.kind = Kind::Converted,
                          .type = lower_type(lowerer, expr.type),
                          .parent = lower_place(lowerer, expr.operand(0)),
                          .conversion = &expr});
  }
  ir::Value* unused = nullptr;
  return lower_assignment(lowerer, expr, unused);
}

u64 mask_of(const Field& field) { return ~u64{0} >> (64 - field.bit_width); }

ir::Value* load_bits(Lowerer& lowerer, const Place& place) {
  ir::Builder& builder = lowerer.builder;
  const Field& field = *place.field;
  ir::Value* word = load(lowerer, place.parent);
  const auto shift = [&](ir::Op op, u32 amount) {
    word = amount ? builder.apply(op, {word, builder.uint32(amount)}) : word;
  };
  if (ir::is_signed(place.type->scalar)) {
    const u32 spare = 8 * ir::size_of(word->type->scalar) - field.bit_width;
    shift(ir::Op::ShiftLeft, spare - field.bit_offset);
    word = builder.convert(word, place.type->scalar);
    shift(ir::Op::ShiftRight, spare);
    return word;
  }
  shift(ir::Op::ShiftRight, field.bit_offset);
  return builder.convert(
      builder.apply(ir::Op::And, {word, lowerer.module.from_bits(word->type, mask_of(field))}),
      place.type->scalar);
}

bool is_unshared(ir::Value* pointer) {
  const auto* global = ir::root_of(pointer)->as<ir::Global>();
  return global ? global->space == ir::Space::Private : is_local(pointer);
}

void store_lanes(Lowerer& lowerer, const Place& place, ir::Value* value) {
  ir::Builder& builder = lowerer.builder;
  const Place* whole = place.parent;
  const u32 count = place.type->count;
  const LaneNames names(lowerer, place.names_colors);
  if (whole->kind == Kind::Pointer && count < whole->type->count) {
    if (is_unshared(whole->value)) {
      builder.add(ir::Op::StoreSwizzle, nullptr, {whole->value, value},
                  ir::pack_lanes({place.lanes[0], place.lanes[1], place.lanes[2]}));
      return;
    }
    // Another thread may be writing the other components.
    for (u32 i = 0; i < count; ++i) {
      ir::Value* component = builder.extract(value, i);
      builder.store(builder.access(whole->value, u32{place.lanes[i]}), component);
    }
    return;
  }
  u32 sources[4] = {kUnset, kUnset, kUnset, kUnset};
  for (u32 i = 0; i < count; ++i) sources[place.lanes[i]] = i;
  if (count == whole->type->count) {
    store(lowerer, whole, builder.swizzle(value, List<u32>(sources, count)));
    return;
  }
  ir::Value* old = load(lowerer, whole);
  store(lowerer, whole, builder.construct_each(whole->type, [&](u32 lane) {
    return sources[lane] == kUnset ? builder.extract(old, lane) : builder.extract(value, sources[lane]);
  }));
}

/// Writes the first elements, rows or components of `whole`.
void store_prefix(Lowerer& lowerer, const Place* whole, ir::Value* value) {
  if (whole->type == value->type) {
    store(lowerer, whole, value);
  } else if (value->type->is(ir::TypeKind::Scalar)) {
    store_prefix(lowerer, part_place(lowerer, whole, 0U), value);
  } else if (value->type->is(ir::TypeKind::Vector) && whole->kind != Kind::Lanes) {
    store_lanes(lowerer, {.kind = Kind::Lanes, .lanes = {0, 1, 2}, .type = value->type, .parent = whole},
                value);
  } else {
    for (u32 i = 0; i < value->type->count; ++i)
      store_prefix(lowerer, part_place(lowerer, whole, i), lowerer.builder.extract(value, i));
  }
}

}  // namespace

ir::Value* buffer_data(ir::Builder& builder, ir::Value* buffer, const ir::Type* contents) {
  return builder.add(ir::Op::BufferData, builder.types.pointer(contents), {buffer});
}

const Place* pointer_place(Lowerer& lowerer, ir::Value* pointer) {
  return make(lowerer, {.kind = Kind::Pointer, .type = pointer->type->element, .value = pointer});
}

const Place* value_place(Lowerer& lowerer, ir::Value* value) {
  return make(lowerer, {.kind = Kind::Value, .type = value->type, .value = value});
}

const Place* field_place(Lowerer& lowerer, const Place* object, const Field& field) {
  const Place* member = part_place(lowerer, object, field.index);
  return field.bit_width ? make(lowerer, {.kind = Kind::Bits,
                                          .type = lower_type(lowerer, field.type),
                                          .parent = member,
                                          .field = &field})
                         : member;
}

ir::Value* pointer_of(const Place* place) { return place->kind == Kind::Pointer ? place->value : nullptr; }

bool is_local(ir::Value* pointer) {
  ir::Value* root = ir::root_of(pointer);
  const auto* parameter = root->as<ir::Parameter>();
  return parameter ? !parameter->needs_root : root->as(ir::Op::Var) != nullptr;
}

ir::Value* address_of(Lowerer& lowerer, const Place* place) {
  if (place->kind == Kind::Part && place->parent->kind == Kind::Texel) {
    ir::Value* texel = address_of(lowerer, place->parent);
    return lowerer.builder.access(texel, place->value);
  }
  if (place->kind != Kind::Texel) return pointer_of(place);
  return place->texel->add(lowerer.builder, ir::Op::TexelPointer, lowerer.module.types.pointer(place->type));
}

ir::Value* with_bits(Lowerer& lowerer, ir::Value* word, const Field& field, ir::Value* value) {
  ir::Builder& builder = lowerer.builder;
  const auto masked = [&](ir::Value* bits, u64 mask) {
    return builder.apply(ir::Op::And, {bits, lowerer.module.integer(word->type, static_cast<i64>(mask))});
  };
  ir::Value* bits = masked(builder.convert(value, word->type->scalar), mask_of(field));
  if (field.bit_offset) bits = builder.apply(ir::Op::ShiftLeft, {bits, builder.uint32(field.bit_offset)});
  return builder.apply(ir::Op::Or, {masked(word, ~(mask_of(field) << field.bit_offset)), bits});
}

void set_position(Lowerer& lowerer, ir::TextureCall& call, ir::Value* position) {
  call.coords = position;
  if (!call.texture->type->shape.is_arrayed) return;
  const u32 last = position->type->count - 1;
  call.coords = lowerer.builder.resize(position, last);
  call.layer = lowerer.builder.extract(position, last);
}

const Place* lower_place(Lowerer& lowerer, const Expr& expr) {
  const Loc outer = lowerer.builder.loc;
  lowerer.builder.loc = expr.loc;
  const Place* place = find_place(lowerer, expr);
  lowerer.builder.loc = outer;
  return place;
}

ir::Value* load(Lowerer& lowerer, const Place* place) {
  ir::Builder& builder = lowerer.builder;
  switch (place->kind) {
    case Kind::Value: return place->value;
    case Kind::Pointer: return builder.load(place->value);
    case Kind::Texel: return ir::load_texel(builder, *place->texel);
    case Kind::Part: return part_of(builder, load(lowerer, place->parent), place->value);
    case Kind::Lanes: {
      const u32 lanes[] = {place->lanes[0], place->lanes[1], place->lanes[2], place->lanes[3]};
      ir::Value* whole = load(lowerer, place->parent);
      const LaneNames names(lowerer, place->names_colors);
      return builder.swizzle(whole, List<u32>(lanes, place->type->count));
    }
    case Kind::Cells:
      return builder.construct_each(place->type, [&](u32 i) {
        return load(lowerer, cell_place(lowerer, place->parent, place->lanes[i]));
      });
    case Kind::Bits: return load_bits(lowerer, *place);
    case Kind::Converted: break;
  }
  return lower_conversion(lowerer, load(lowerer, place->parent), place->conversion->operand(0).type,
                          place->conversion->type);
}

void store(Lowerer& lowerer, const Place* place, ir::Value* value) {
  ir::Builder& builder = lowerer.builder;
  switch (place->kind) {
    case Kind::Value:  // Only after an error.
      break;
    case Kind::Pointer: builder.store(place->value, value); break;
    case Kind::Texel: ir::store_texel(builder, *place->texel, value); break;
    case Kind::Part: {
      ir::Value* copy = builder.var(place->parent->type, {}, load(lowerer, place->parent));
      builder.store(builder.access(copy, place->value), value);
      store(lowerer, place->parent, builder.load(copy));
      break;
    }
    case Kind::Lanes: store_lanes(lowerer, *place, value); break;
    case Kind::Cells:
      for (u32 i = 0; i < place->type->count; ++i)
        store(lowerer, cell_place(lowerer, place->parent, place->lanes[i]), builder.extract(value, i));
      break;
    case Kind::Bits:
      store(lowerer, place->parent, with_bits(lowerer, load(lowerer, place->parent), *place->field, value));
      break;
    case Kind::Converted: {
      const Type* view = place->conversion->type;
      const Type* whole = place->conversion->operand(0).type;
      store_prefix(
          lowerer, place->parent,
          leaf_count(view) < leaf_count(whole) ? value : lower_conversion(lowerer, value, view, whole));
      break;
    }
  }
}

}  // namespace refract::sema
