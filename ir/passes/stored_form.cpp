#include "ir/passes/stored_form.h"

namespace refract::ir {
namespace {

constexpr Form kEmpty;

/// The strictest alignment, up to `limit`, that `offset` has.
u32 alignment_at(u32 offset, u32 limit) { return offset == 0 ? limit : min(limit, offset & (0 - offset)); }

bool is_direct(const Form* form, const Layout& layout) { return form->is_direct && !layout.transposed; }

/// The members that have bytes, by offset.
Vec<u32> in_memory_order(Arena& arena, const Layout& layout) {
  Vec<u32> order(arena);
  for (u32 i = 0; i < layout.fields.count(); ++i) {
    if (layout.fields[i].layout->size == 0) continue;
    u32 position = order.size();
    while (position > 0 && layout.fields[order[position - 1]].offset > layout.fields[i].offset) --position;
    order.insert(position, i);
  }
  return order;
}

bool are_same_members(List<Member> a, List<Member> b) {
  if (a.size() != b.size()) return false;
  for (u32 i = 0; i < a.count(); ++i) {
    if (a[i].name != b[i].name || a[i].type != b[i].type || a[i].padded_size != b[i].padded_size ||
        a[i].is_packed != b[i].is_packed) {
      return false;
    }
  }
  return true;
}

Member part_named(Module& module, const Member& whole, const FormatArg& suffix) {
  return {.name = module.name(format(module.arena, "{}_{}", whole.name, suffix)), .loc = whole.loc};
}

}  // namespace

void append_type_word(Text& text, const Type* type) {
  static constexpr const char* kScalars[] = {"bool",  "short",  "ushort", "int",   "uint",
                                             "int64", "uint64", "half",   "float", "double"};
  if (type->is(TypeKind::Struct)) {
    text << type->name;
  } else if (type->is(TypeKind::Array)) {
    append_type_word(text, type->element);
    text << "_array";
  } else {
    text << kScalars[static_cast<u32>(type->scalar)];
    if (!type->is(TypeKind::Scalar)) text << type->count;
    if (type->is(TypeKind::Matrix)) text << 'x' << type->element->count;
  }
}

u32 StructDepths::of(const Type* type) {
  while (type->is(TypeKind::Array)) type = type->element;
  if (!type->is(TypeKind::Struct)) return 0;
  if (const u32 known = known_.get(type)) return known;
  u32 deepest = 0;
  for (const Member& member : type->members) deepest = max(deepest, of(member.type));
  return known_[type] = deepest + 1;
}

Forms::Forms(Module& module, const MemoryRules& rules)
    : module_(module),
      arena_(module.arena),
      types_(module.types),
      rules_(rules),
      fitted_(arena_),
      stored_structs_(arena_) {}

const Form* Forms::of_buffer(const Layout& layout, const Usage* usage, const BufferSpace& space) {
  space_ = space;
  root_ = &layout;
  fitted_ = decltype(fitted_)(arena_);
  const Form* form = nullptr;
  if (space.is_uniform || !rules_.stores_only_words) {
    if (layout.type->is(TypeKind::Struct)) {
      form = fit_struct(layout, usage, {kRowSize, round_up(max(layout.size, 1U), kRowSize)});
    } else if (layout.stride != 0) {
      form = fit_array(layout, 0, usage, {kRowSize, 0});
    }
  }
  return form ? form : of_words(space.word);
}

const Form* Forms::of_raw_buffer(const Type* word) {
  const Form* element = make({.kind = FormKind::Plain, .type = word});
  return make({.kind = FormKind::Indexed, .type = types_.array(word, 0), .element = element});
}

const Form* Forms::of_variable(const Type* type, const Usage* usage) {
  if (!usage || (type->is(TypeKind::Scalar) && !usage->is_atomic)) {
    return make({.kind = FormKind::Plain, .type = type, .is_direct = true});
  }
  if (type->is(TypeKind::Scalar)) return fit_scalar(type->scalar, usage);
  if (!type->is(TypeKind::Struct)) {
    const Form* element = of_variable(type->element, Usage::of_part(usage, type, 0));
    return make(
        {.kind = FormKind::Indexed, .type = types_.array(element->type, type->count), .element = element});
  }
  const std::span<StoredPart> parts = arena_.array<StoredPart>(type->count);
  const std::span<Member> members = arena_.copy(type->members);
  for (u32 i = 0; i < type->count; ++i) {
    parts[i] = {of_variable(members[i].type, usage->parts[i]),
                arena_.make<StoredMember>(StoredMember{.index = i})};
    members[i].type = parts[i].form->type;
  }
  const Name name = module_.name(format(arena_, "{}Shared", type->name));
  return make({.kind = FormKind::Members,
               .type = intern_struct(type, name, List<Member>(members)),
               .parts = List<StoredPart>(parts)});
}

bool Forms::has_scalar(Scalar scalar) const {
  return scalar != Scalar::Bool && (size_of(scalar) == 4 || (rules_.extra_scalars & bit_of(scalar)) != 0);
}

bool Forms::is_too_deep(const Form& member) {
  return rules_.max_struct_depth != 0 && depths_.of(member.type) >= rules_.max_struct_depth;
}

u32 Forms::stride_of(const Form& element) const {
  return round_up(element.size, aggregates() == Aggregates::RoundedToRows ? kRowSize : element.alignment);
}

// Each `fit` gives a form that is one type of the target's, or null if none keeps to the limits.

const Form* Forms::fit(const Layout& layout, const Usage* usage, Limits limits) {
  if (layout.size > limits.size) return nullptr;
  if (layout.transposed) return fit(*layout.transposed, usage, limits);
  const Type* type = layout.type;
  const Form* form = nullptr;
  if (type->is_numeric()) {
    if (type->is(TypeKind::Scalar)) {
      form = fit_scalar(type->scalar, usage);
      return form && form->alignment <= limits.alignment ? form : nullptr;
    }
    form = type->is(TypeKind::Vector) ? fit_vector(layout, usage, limits, false)
                                      : fit_matrix(layout, usage, limits);
    return form ? form : fit_array(layout, type->count, usage, limits);
  }

  // Each way to place an aggregate asks again about its parts, which would take exponential time.
  limits.size = min(limits.size, round_up(layout.size, kRowSize));
  const Pair<Pair<const Layout*, const Usage*>, u64> key{{&layout, usage},
                                                         u64{limits.size} << 8 | limits.alignment};
  if (const Form* const* known = fitted_.find(key)) return *known;
  form = type->is(TypeKind::Struct) ? fit_struct(layout, usage, limits)
                                    : fit_array(layout, type->count, usage, limits);
  return fitted_[key] = form;
}

const Form* Forms::fit_scalar(Scalar scalar, const Usage* usage) {
  const u32 size = size_of(scalar);
  const Type* type = types_.scalar(scalar);
  const Type* stored = type;
  if (usage && usage->is_atomic) {
    const Scalar integer = is_integer(scalar) ? scalar : Scalar::U32;
    stored = rules_.has_atomic_types ? types_.atomic(integer) : types_.scalar(integer);
  } else if (!has_scalar(scalar)) {
    if (size < 4) return nullptr;
    stored = types_.vector(Scalar::U32, size / 4);
  }
  return make({.kind = FormKind::Plain,
               .type = stored,
               .is_direct = stored == type,
               .size = size,
               .alignment = size});
}

const Form* Forms::fit_vector(const Layout& layout, const Usage* usage, Limits limits, bool is_packed) {
  const Form* element = usage ? nullptr : fit_scalar(layout.type->scalar, nullptr);
  if (!element || !element->type->is(TypeKind::Scalar) || (is_packed && element->size > 4)) return nullptr;
  const u32 width = layout.type->count;
  const u32 alignment = element->size * (is_packed ? 1 : round_up(width, 2U));
  const u32 size = rules_.has_packed_vectors && !is_packed ? alignment : layout.size;
  if (alignment > limits.alignment || size > limits.size) return nullptr;
  return make({.kind = FormKind::Indexed,
               .type = types_.vector(element->type->scalar, width),
               .is_direct = element->is_direct,
               .is_packed = is_packed,
               .size = size,
               .alignment = alignment,
               .element = element});
}

const Form* Forms::fit_matrix(const Layout& layout, const Usage* usage, Limits limits) {
  if (!layout.type->is_native_matrix()) return nullptr;
  const Form* row = fit_vector(*layout.element, usage, {limits.alignment, layout.stride}, false);
  const u32 size = layout.stride * layout.type->count;
  if (!row || stride_of(*row) != layout.stride || layout.stride > limits.alignment || size > limits.size) {
    return nullptr;
  }
  return make({.kind = FormKind::Indexed,
               .type = layout.type,
               .is_direct = true,
               .size = size,
               .alignment = layout.stride,
               .element = row});
}

/// Of the first `count` parts of a vector, matrix or array; of any number if that is zero.
const Form* Forms::fit_array(const Layout& layout, u32 count, const Usage* usage, Limits limits) {
  const Limits each{alignment_at(layout.stride, limits.alignment), layout.stride};
  if (aggregates() != Aggregates::Natural && each.alignment < kRowSize) return nullptr;
  if (layout.stride * count > limits.size) return nullptr;

  usage = Usage::of_part(usage, layout.type, 0);
  const Form* element = fit(*layout.element, usage, each);
  if (!element || stride_of(*element) != layout.stride) {
    element = fit_padded(*layout.element, usage, {each.alignment, each.size, true});
  }
  if (!element) return nullptr;
  const Type* type = types_.array(element->type, count);
  return make({.kind = FormKind::Indexed,
               .type = type,
               .is_direct = type == layout.type && is_direct(element, *layout.element),
               .size = layout.stride * count,
               .alignment = aggregates() == Aggregates::RoundedToRows ? kRowSize : element->alignment,
               .element = element});
}

const Form* Forms::fit_padded(const Layout& layout, const Usage* usage, Limits limits) {
  if (layout.type->is(TypeKind::Struct)) return fit_struct(layout, usage, limits);
  Draft draft{Vec<StoredMember*>(arena_), limits.alignment};
  const StoredPart value = place(draft, layout, usage, {.name = module_.name("value")}, {0, limits.size});
  if (!value.form) return nullptr;
  Text name(arena_);
  append_type_word(name << "Padded_", layout.type);
  Form form = finish(draft, layout.type, module_.name(name.view()), limits);
  form.kind = FormKind::Padded;
  form.parts = List<StoredPart>(arena_.copy<StoredPart>({value}));
  return make(form);
}

const Form* Forms::fit_struct(const Layout& layout, const Usage* usage, Limits limits) {
  while (round_up(layout.size, limits.alignment) > limits.size) limits.alignment /= 2;
  if (aggregates() != Aggregates::Natural && limits.alignment < kRowSize) return nullptr;
  if (!limits.is_exact) limits.size = round_up(layout.size, limits.alignment);

  Draft draft{Vec<StoredMember*>(arena_), limits.alignment};
  const std::span<StoredPart> parts = arena_.array<StoredPart>(layout.type->count);
  if (!place_members(draft, layout, usage, {}, {0, limits.size}, parts)) return nullptr;

  const Type* type = layout.type;
  const char* suffix = &layout == root_ ? "" : space_.is_uniform ? "Uniform" : usage ? "Writable" : "Storage";
  Form form = finish(draft, type, module_.name(format(arena_, "{}{}", type->name, suffix)), limits);
  form.parts = List<StoredPart>(parts);
  form.is_direct = form.type == type;
  for (u32 i = 0; i < type->count; ++i) form.is_direct &= is_direct(parts[i].form, *layout.fields[i].layout);
  return make(form);
}

// These add members to a draft. One that fails gives no form, and may leave members behind.

StoredPart Forms::add_member(Draft& draft, const Member& named, u32 offset, const Form* form) {
  return {form, draft.members.push(arena_.make<StoredMember>(named.name, named.loc, offset, form))};
}

StoredPart Forms::place(Draft& draft, const Layout& layout, const Usage* usage, const Member& named,
                        Extent extent) {
  if (extent.begin + layout.size > extent.end) return {};
  const Limits limits{alignment_at(extent.begin, draft.max_alignment), extent.end - extent.begin};
  const Form* form = nullptr;
  if (rules_.has_packed_vectors && layout.type->is(TypeKind::Vector)) {
    form = fit_vector(layout, usage, limits, false);
    if (!form) form = fit_vector(layout, usage, limits, true);
  }
  if (!form) form = fit(layout, usage, limits);
  if (form && !is_too_deep(*form)) return add_member(draft, named, extent.begin, form);
  // A store through a dynamic index would have to choose among the members.
  if (space_.is_writable) return {};
  return {spread(draft, layout.transposed ? *layout.transposed : layout, usage, named, extent)};
}

const Form* Forms::spread(Draft& draft, const Layout& layout, const Usage* usage, const Member& named,
                          Extent extent) {
  const Type* type = layout.type;
  if (type->is(TypeKind::Scalar)) return nullptr;
  if (type->is(TypeKind::Array)) return split_array(draft, layout, usage, named, extent);

  const std::span<StoredPart> parts = arena_.array<StoredPart>(type->count);
  if (type->is(TypeKind::Struct)) {
    if (!place_members(draft, layout, usage, named.name, extent, parts)) return nullptr;
  } else {
    for (u32 i = 0; i < type->count; ++i) {
      const u32 begin = extent.begin + i * layout.stride;
      const u32 end = i + 1 < type->count ? begin + layout.stride : extent.end;
      const FormatArg suffix = type->is(TypeKind::Vector) ? FormatArg("xyzw"[i]) : FormatArg(i);
      parts[i] = place(draft, *layout.element, usage, part_named(module_, named, suffix), {begin, end});
      if (!parts[i].form) return nullptr;
    }
  }
  return make({.kind = FormKind::Members, .parts = List<StoredPart>(parts)});
}

const Form* Forms::split_array(Draft& draft, const Layout& layout, const Usage* usage, const Member& named,
                               Extent extent) {
  const u32 last = layout.type->count - 1;
  const std::span<StoredPart> parts = arena_.array<StoredPart>(last == 0 ? 1 : 2);
  if (last != 0) {
    const Limits limits{alignment_at(extent.begin, draft.max_alignment), layout.stride * last};
    const Form* others = fit_array(layout, last, usage, limits);
    if (!others || is_too_deep(*others)) return nullptr;
    parts[1] = add_member(draft, named, extent.begin, others);
  }
  extent.begin += layout.stride * last;
  usage = Usage::of_part(usage, layout.type, last);
  parts[0] = place(draft, *layout.element, usage, part_named(module_, named, last), extent);
  return parts[0].form ? make({.kind = FormKind::SplitArray, .parts = List<StoredPart>(parts)}) : nullptr;
}

bool Forms::place_members(Draft& draft, const Layout& layout, const Usage* usage, Name prefix, Extent extent,
                          std::span<StoredPart> parts) {
  /// Members from `order[first]` on that were placed together, and the draft's size before them.
  struct Group {
    u32 first;
    u32 draft_size;
    Extent bytes;
  };
  const Vec<u32> order = in_memory_order(arena_, layout);
  const auto bytes_of = [&](u32 position) {
    const Field& field = layout.fields[order[position]];
    return Extent{extent.begin + field.offset, extent.begin + field.offset + field.layout->size};
  };
  const auto name_of = [&](u32 position) {
    const Member& member = layout.type->members[order[position]];
    return prefix ? part_named(module_, {.name = prefix, .loc = member.loc}, member.name) : member;
  };

  for (StoredPart& part : parts) part.form = &kEmpty;
  Vec<Group> groups(arena_);
  for (u32 next = 0; next < order.size();) {
    Group group{next, draft.members.size(), bytes_of(next)};
    const u32 index = order[next++];
    const u32 end = next < order.size() ? bytes_of(next).begin : extent.end;
    parts[index] = place(draft, *layout.fields[index].layout, Usage::of_part(usage, layout.type, index),
                         name_of(group.first), {group.bytes.begin, end});
    if (parts[index].form) {
      groups.push(group);
      continue;
    }

    // It takes whole words or rows, and with them each neighbour that has a byte there.
    for (;;) {
      group.bytes = words_around(group.bytes);
      if (!groups.empty() && groups.back().bytes.end > group.bytes.begin) {
        const Group before = groups.pop();
        group = {
            before.first, before.draft_size, {min(before.bytes.begin, group.bytes.begin), group.bytes.end}};
      } else if (next < order.size() && bytes_of(next).begin < group.bytes.end) {
        group.bytes.end = max(group.bytes.end, bytes_of(next++).end);
      } else {
        break;
      }
    }
    const Form* form = words(group.bytes.end - group.bytes.begin);
    if (group.bytes.begin < extent.begin || group.bytes.end > extent.end ||
        form->alignment > draft.max_alignment) {
      return false;
    }
    draft.members.truncate(group.draft_size);
    Member named = name_of(group.first);
    if (next - group.first > 1) {
      const char* link = next - group.first == 2 ? "and" : "to";
      named =
          part_named(module_, part_named(module_, named, link), layout.type->members[order[next - 1]].name);
    }
    StoredPart part = add_member(draft, named, group.bytes.begin, form);
    for (u32 position = group.first; position < next; ++position) {
      part.byte_offset = bytes_of(position).begin - group.bytes.begin;
      parts[order[position]] = part;
    }
    groups.push(group);
  }
  return true;
}

Forms::Extent Forms::words_around(Extent bytes) const {
  const bool is_one_word = round_up(bytes.end, 4U) - bytes.begin / 4 * 4 == 4;
  const u32 unit = is_one_word || aggregates() == Aggregates::Natural ? 4 : kRowSize;
  return {bytes.begin / unit * unit, round_up(bytes.end, unit)};
}

const Form* Forms::words(u32 size) {
  Form form{.kind = FormKind::Words, .type = space_.word, .size = size, .alignment = 4};
  if (size == 4) return make(form);
  if (aggregates() != Aggregates::Natural) {
    form.type = types_.vector(Scalar::U32, 4);
    form.alignment = kRowSize;
  }
  form.type = types_.array(form.type, size / form.alignment);
  return make(form);
}

/// Makes the struct, with whatever puts each member at its offset.
Form Forms::finish(const Draft& draft, const Type* logical, Name name, Limits limits) {
  Form form{.kind = FormKind::Members, .alignment = aggregates() == Aggregates::RoundedToRows ? kRowSize : 1};
  Vec<Member> members(arena_);
  Extent last{0, 0};
  for (StoredMember* member : draft.members) {
    const Form& part = *member->form;
    if (round_up(last.end, part.alignment) != member->offset) {
      pad(members, last.begin, {last.end, member->offset}, part.alignment);
    }
    member->index = members.size();
    members.push({.name = member->name, .type = part.type, .loc = member->loc, .is_packed = part.is_packed});
    last = {member->offset, member->offset + part.size};
    form.alignment = max(form.alignment, part.alignment);
  }
  form.size = round_up(last.end, form.alignment);
  if (members.empty()) {
    pad(members, 0, {0, 4}, 4);  // No target has empty structs.
  } else if (limits.is_exact && form.size != limits.size) {
    pad(members, last.begin, {last.end, limits.size}, form.alignment);
    form.size = limits.size;
  }
  form.type = intern_struct(logical, name, members.list());
  return form;
}

/// Fills `gap`, with nothing that would make the struct's alignment stricter than `max_alignment`.
void Forms::pad(Vec<Member>& members, u32 last_offset, Extent gap, u32 max_alignment) {
  const auto add = [&](const Type* type, u32 size) {
    members.push({.name = module_.name(format(arena_, "padding_{}", gap.begin)), .type = type});
    gap.begin += size;
  };
  const bool has_rows = aggregates() == Aggregates::RoundedToRows;
  while (gap.begin < gap.end) {
    const u32 size = gap.end - gap.begin;
    const u32 unit = max_alignment < 4 || gap.begin % 4 != 0 ? 2 : 4;
    const Type* scalar = types_.scalar(unit == 2 ? Scalar::F16 : Scalar::U32);
    if (rules_.has_member_sizes) {
      if (members.empty()) add(scalar, unit);
      if (gap.begin < gap.end) members.back().padded_size = gap.end - last_offset;
      return;
    }
    if (has_rows && gap.begin % kRowSize == 0 && size >= kRowSize) {
      add(types_.array(types_.vector(Scalar::U32, 4), size / kRowSize), size / kRowSize * kRowSize);
    } else if (has_rows || size == unit) {
      add(scalar, unit);
    } else {
      add(types_.array(scalar, size / unit), size);
    }
  }
}

/// Structs that turn out alike are one type, and the author's own if that will do.
const Type* Forms::intern_struct(const Type* logical, Name name, List<Member> members) {
  if (are_same_members(logical->members, members)) return logical;
  Vec<const Type*>*& known = stored_structs_[logical];
  if (!known) known = arena_.make<Vec<const Type*>>(arena_);
  for (const Type* type : *known) {
    if (are_same_members(type->members, members)) return type;
  }
  return known->push(types_.structure(name, members));
}

}  // namespace refract::ir
