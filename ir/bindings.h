#pragma once

#include "ir/resource.h"
#include "ir/stage.h"

namespace refract::ir {

/// Which slots of a module are taken, and where the ones that passes add will go.
class Bindings {
 public:
  static constexpr u32 kGroupCount = 4;
  static constexpr u32 kBindingCount = 1000;

  explicit Bindings(Arena& arena) : declared(arena), reservations_(arena) {}

  /// Every resource of the source, used or not, in declaration order.
  Vec<Resource*> declared;

  /// False if the slot is not free, or does not exist.
  bool take(Slot slot);
  /// Takes the first free binding from `slot` on, going round. Unset if the group is full.
  Slot take_from(Slot slot);
  /// One past the last binding that is taken or reserved.
  u32 end_of(u32 group) const { return ends_[group]; }

  /// Sets aside `count` free bindings from `first` on, for a declaration's elements after the
  /// first or for its companions in one role.
  void reserve(const Resource& declaration, ResourceRole role, Slot first, u32 count);
  bool has_reserved(const Resource& declaration, ResourceRole role) const;
  /// Takes a slot for the `index`th of those. Past their number they wrap round.
  Slot take_added(const Resource& declaration, ResourceRole role, u32 index);

 private:
  enum class State : u8 { Free, Reserved, Taken };

  struct Reservation {
    Slot first;
    u32 count;
  };

  bool change(Slot slot, State from, State to);

  State states_[kGroupCount][kBindingCount] = {};
  u32 ends_[kGroupCount] = {};
  u32 taken_counts_[kGroupCount] = {};
  Map<Pair<const Resource*, u64>, Reservation> reservations_;
};

/// Reports a resource that its group had no room for.
void require_slot(Module& module, const Resource& resource);

/// The globals with a `resource` that an entry point reaches, in the module's order.
List<Global*> resources_of(Module& module, const EntryPoint& entry);

/// Every global that an entry point reaches, in the module's order.
List<Global*> globals_of(Module& module, const EntryPoint& entry);

}  // namespace refract::ir
