#include "ir/passes/assign_bindings.h"

#include "ir/bindings.h"
#include "ir/options.h"

namespace refract::ir {
namespace {

/// More reserved bindings than this for one array wait until the smaller wishes are met.
constexpr u32 kSmallReservation = 128;

/// How far a register class moves in a space where classes collide.
constexpr u32 class_offset(char register_class) {
  switch (register_class) {
    case 't': return 100;
    case 's': return 300;
    case 'u': return 400;
    default: return 0;
  }
}

constexpr u32 saturate(u64 value) { return static_cast<u32>(min(value, u64{kUnset - 1})); }

/// What a declaration asks for.
struct Request {
  /// In order of precedence.
  enum Kind : u8 { kVulkan, kRegister, kAutomatic };

  Resource* resource;
  Kind kind;
  u32 space;
  u32 binding;
  bool is_shifted_by_flag;
};

/// Bindings that a declaration may come to need beside its own.
struct Wish {
  const Resource* declaration;
  ResourceRole role;
  u32 count = 0;
};

/// The registers of one class and space that are taken.
class Registers {
 public:
  explicit Registers(Arena& arena) : runs_(arena) {}

  u32 first_gap(u32 count) const {
    u32 first = 0;
    for (const Run& run : runs_) {
      if (run.start >= u64{first} + count) break;
      first = max(first, run.end);
    }
    return first;
  }

  void take(u32 start, u32 count) {
    const u32 end = saturate(u64{start} + count);
    u32 place = runs_.size();
    while (place > 0 && runs_[place - 1].start > start) --place;
    if (place > 0 && runs_[place - 1].end >= start) {
      runs_[place - 1].end = max(runs_[place - 1].end, end);
    } else {
      runs_.insert(place, {start, end});
    }
  }

 private:
  struct Run {
    u32 start;
    u32 end;
  };

  Vec<Run> runs_;  // By their starts.
};

class BindingAssigner {
 public:
  explicit BindingAssigner(Module& module)
      : options_(module.options),
        arena_(module.arena),
        bindings_(*module.arena.make<Bindings>(Bindings(module.arena))),
        requests_(module.arena) {
    module.bindings = &bindings_;
    for (const Global* global : module.globals) {
      if (global->space == Space::Resource) declare(*global->resource);
    }
  }

  void run() {
    allocate_registers();
    const List<u32> spaces = sorted_spaces();
    const bool is_renumbered = !spaces.empty() && spaces.back() >= Bindings::kGroupCount;
    for (u32 i = 0; i < spaces.count(); ++i) {
      place_space(spaces[i], is_renumbered ? min(i, Bindings::kGroupCount - 1) : spaces[i]);
    }
    for (Resource* resource : bindings_.declared) {
      if (resource->slot.binding != kUnset) continue;
      const u32 group = resource->slot.group == kUnset ? 0 : resource->slot.group;
      resource->slot = bindings_.take_from({group, bindings_.end_of(group)});
    }
    reserve_for_additions();
  }

 private:
  void declare(Resource& resource) {
    resource.declaration = &resource;
    resource.length = flattened_length(resource);
    bindings_.declared.push(&resource);
    if (resource.role == ResourceRole::PushConstants) return;
    // DXC gives `$Globals` the first free register, wherever its members are declared.
    requests_.insert(resource.is_loose_globals ? 0 : requests_.size(), request_of(resource));
  }

  u32 flattened_length(const Resource& resource) const {
    const u32 given = options_.given_length(resource.name.text());
    u32 length = 1;
    for (const Type* type = resource.type; type->is(TypeKind::Array); type = type->element) {
      length = saturate(u64{length} * (type->count ? type->count : given));
    }
    return length;
  }

  Request request_of(Resource& resource) const {
    if (resource.is_loose_globals && options_.has_globals_binding) {
      return {&resource, Request::kVulkan, options_.globals_set, options_.globals_binding, false};
    }
    if (resource.vk_binding != kUnset) {
      return {&resource, Request::kVulkan, resource.vk_set, resource.vk_binding, false};
    }
    if (resource.register_index == kUnset) {
      return {&resource, Request::kAutomatic, resource.register_space, 0, false};
    }
    Request request{&resource, Request::kRegister, resource.register_space, resource.register_index, false};
    for (const RegisterShift& shift : options_.shifts) {
      if (shift.register_class != resource.register_class) continue;
      if (!shift.is_for_all_spaces && shift.space != request.space) continue;
      request.binding = saturate(u64{resource.register_index} + shift.amount);
      request.is_shifted_by_flag = true;
    }
    return request;
  }

  /// As DXC does: the first gap, in the resource's class and space, that holds all its elements.
  void allocate_registers() {
    Map<Pair<u64, u64>, Registers*> files(arena_);
    const auto registers_of = [&](const Resource& resource) -> Registers& {
      Registers*& known = files[{static_cast<u64>(resource.register_class), resource.register_space}];
      return *(known = known ? known : arena_.make<Registers>(arena_));
    };
    for (const bool is_automatic : {false, true}) {
      for (const Request& request : requests_) {
        Resource& resource = *request.resource;
        if (is_automatic != (resource.register_index == kUnset)) continue;
        Registers& registers = registers_of(resource);
        const u32 count = max(resource.length, 1U);
        if (is_automatic) resource.register_index = registers.first_gap(count);
        registers.take(resource.register_index, count);
      }
    }
  }

  List<u32> sorted_spaces() const {
    Vec<u32> spaces(arena_);
    for (const Request& request : requests_) {
      u32 place = 0;
      while (place < spaces.size() && spaces[place] < request.space) ++place;
      if (place == spaces.size() || spaces[place] != request.space) spaces.insert(place, request.space);
    }
    return spaces.list();
  }

  bool do_classes_collide(u32 space) const {
    Map<u64, char> classes(arena_);
    for (const Request& request : requests_) {
      if (request.space != space || request.kind != Request::kRegister) continue;
      char& first_class = classes[request.binding];
      if (first_class && first_class != request.resource->register_class) return true;
      first_class = request.resource->register_class;
    }
    return false;
  }

  /// Leaves unset the binding of a resource whose own is taken or too high.
  void place_space(u32 space, u32 group) {
    const u64 base = bindings_.end_of(group);  // Not zero only where spaces share the last group.
    const bool has_offsets = do_classes_collide(space);
    for (const Request::Kind kind : {Request::kVulkan, Request::kRegister, Request::kAutomatic}) {
      for (const Request& request : requests_) {
        if (request.space != space || request.kind != kind) continue;
        Resource& resource = *request.resource;
        const bool moves = has_offsets && kind != Request::kVulkan && !request.is_shifted_by_flag;
        const Slot slot{
            group, saturate(base + request.binding + (moves ? class_offset(resource.register_class) : 0))};
        if (kind == Request::kAutomatic) {
          resource.slot = bindings_.take_from(slot);
        } else {
          resource.slot = {group, bindings_.take(slot) ? slot.binding : kUnset};
        }
        if (resource.vk_counter_binding != kUnset) {
          bindings_.reserve(resource, ResourceRole::Counter,
                            {group, saturate(base + resource.vk_counter_binding)}, 1);
        }
      }
    }
  }

  /// Which additions an entry point needs is not known yet, and must not move any slot.
  void reserve_for_additions() {
    Vec<Wish> large(arena_);
    u32 large_counts[Bindings::kGroupCount] = {};
    for (const ResourceRole role : {ResourceRole::Resource, ResourceRole::Counter, ResourceRole::TextureSize,
                                    ResourceRole::NonFilteringSampler}) {
      for (const Resource* resource : bindings_.declared) {
        const Wish wish{resource, role, wished_count(*resource, role)};
        if (wish.count == 0 || bindings_.has_reserved(*resource, role)) continue;
        if (wish.count <= kSmallReservation) {
          grant(wish, wish.count);
        } else {
          large.push(wish);
          ++large_counts[resource->slot.group];
        }
      }
    }
    for (const Wish& wish : large) {
      const u32 group = wish.declaration->slot.group;
      grant(wish,
            min(wish.count, (Bindings::kBindingCount - bindings_.end_of(group)) / large_counts[group]--));
    }
    // Few shaders need these, so they get only the room that is left.
    for (const Resource* resource : bindings_.declared) {
      const Type* type = innermost_element(resource->type);
      if (!type->is(TypeKind::Sampler) || resource->length > kSmallReservation) continue;
      grant({resource, ResourceRole::SamplerState}, resource->length);
      if (type->shape.is_comparison) grant({resource, ResourceRole::NonFilteringSampler}, resource->length);
    }
  }

  u32 wished_count(const Resource& resource, ResourceRole role) const {
    const Type* type = innermost_element(resource.type);
    const u32 length = resource.length ? resource.length : kUnset;
    bool is_possible = false;
    switch (role) {
      case ResourceRole::Resource: {
        const u32 layers = has_multisampled_layers(type) ? options_.given_length(resource.name.text()) : 1;
        return layers > 1 ? saturate(u64{length} * layers) - 1 : length - 1;
      }
      case ResourceRole::Counter:
        is_possible = type->shape.is_writable && type->shape.buffer == BufferKind::Structured;
        break;
      case ResourceRole::TextureSize:
        is_possible = type->shape.is_writable && type->is(TypeKind::Texture);
        break;
      default: is_possible = type->is(TypeKind::Sampler) && !type->shape.is_comparison;
    }
    return is_possible ? length : 0;
  }

  void grant(const Wish& wish, u32 count) {
    const u32 group = wish.declaration->slot.group;
    bindings_.reserve(*wish.declaration, wish.role, {group, bindings_.end_of(group)}, count);
  }

  const Options& options_;
  Arena& arena_;
  Bindings& bindings_;
  Vec<Request> requests_;
};

}  // namespace

void assign_bindings(Module& module) { BindingAssigner(module).run(); }

}  // namespace refract::ir
