#include "ir/passes/resource_origins.h"

#include "ir/bindings.h"

namespace refract::ir {
namespace {

u64 rank_of(Origin origin) { return u64{origin.global->id} << 32 | origin.element; }

/// Keeps `choices` sorted. They mostly arrive in order.
void add_choice(Vec<Origin>& choices, Origin choice) {
  u32 place = choices.size();
  while (place > 0 && rank_of(choices[place - 1]) > rank_of(choice)) --place;
  if (place == 0 || rank_of(choices[place - 1]) != rank_of(choice)) choices.insert(place, choice);
}

/// The length of the array of type `type` that starts at `origin`; zero if nothing bounds it.
u32 length_at(Origin origin, const Type* type) {
  const u32 length = origin.global->resource->length;
  return type->count ? type->count : (length - min(origin.element, length)) / flattened_count(type->element);
}

Origin element_at(Origin origin, const Type* type, u32 index) {
  if (origin.element == Origin::kAnyElement) return origin;
  const u64 element =
      origin.element + u64{min(index, length_at(origin, type) - 1)} * flattened_count(type->element);
  return {origin.global, element < OriginSets::kMaxLength ? static_cast<u32>(element) : Origin::kAnyElement};
}

}  // namespace

u32 flattened_count(const Type* type) {
  u64 count = 1;
  for (; type->is(TypeKind::Array); type = type->element) count = min(count * type->count, u64{kUnset});
  return static_cast<u32>(count);
}

const Origins* OriginSets::intern(const Origins& origins) {
  Text key(arena_);
  for (const Origin choice : origins.choices) key << choice.global->id << '.' << choice.element << ' ';
  key << string_view(reinterpret_cast<const char*>(origins.parts.data()), origins.parts.size_bytes());
  const Origins*& known = interned_[key.view()];
  if (!known) known = arena_.make<Origins>(arena_.copy(origins.choices), arena_.copy(origins.parts));
  return known;
}

const Origins* OriginSets::of_choices(List<Origin> choices) { return intern({choices, {}}); }

const Origins* OriginSets::of_parts(List<const Origins*> parts) {
  for (const Origins* part : parts) {
    if (part) return intern({{}, parts});
  }
  return nullptr;
}

const Origins* OriginSets::join(const Origins* a, const Origins* b, const Type* type) {
  if (!a || a == b) return b;
  if (!b) return a;
  if (a->parts.empty() && b->parts.empty()) {
    Vec<Origin> choices(arena_, a->choices);
    for (const Origin choice : b->choices) add_choice(choices, choice);
    return of_choices(choices.list());
  }
  const std::span<const Origins*> parts = arena_.array<const Origins*>(type->count);
  for (u32 i = 0; i < type->count; ++i) parts[i] = join(part(a, type, i), part(b, type, i), type->part(i));
  return of_parts(parts);
}

const Origins* OriginSets::part(const Origins* whole, const Type* type, u32 index) {
  if (!whole) return nullptr;
  if (!whole->parts.empty()) return whole->parts[min(index, whole->parts.count() - 1)];
  Vec<Origin> choices(arena_);
  for (const Origin choice : whole->choices) add_choice(choices, element_at(choice, type, index));
  return of_choices(choices.list());
}

const Origins* OriginSets::any_part(const Origins* whole, const Type* type, u32 first, u32 last) {
  if (!whole) return nullptr;
  const Origins* joined = nullptr;
  for (const Origins* part : whole->parts) joined = join(joined, part, type->element);
  if (joined) return joined;

  Vec<Origin> choices(arena_);
  for (const Origin choice : whole->choices) {
    const u32 length = length_at(choice, type);
    const u32 start = min(first, length - 1);
    const u32 end = min(last, length - 1) + 1;
    if (length == 0 || u64{end - start} * flattened_count(type->element) > Bindings::kBindingCount) {
      add_choice(choices, {choice.global, Origin::kAnyElement});
      continue;
    }
    for (u32 i = start; i < end; ++i) add_choice(choices, element_at(choice, type, i));
  }
  return of_choices(choices.list());
}

const Origins* OriginSets::with_part(const Origins* whole, const Type* type, u32 index,
                                     const Origins* value) {
  const std::span<const Origins*> parts = arena_.array<const Origins*>(type->count);
  for (u32 i = 0; i < type->count; ++i) {
    parts[i] = i == index ? value : part(whole, type, i);
    if (index == kUnset) parts[i] = join(parts[i], value, type->element);
  }
  return of_parts(parts);
}

}  // namespace refract::ir
