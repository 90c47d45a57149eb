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

  /// False if the slot was taken already, or does not exist.
  bool take(Slot slot);
  /// One past the last binding that is taken or reserved.
  u32 end_of(u32 group) const { return ends_[group]; }
  /// Takes the first free binding from `slot` on, going round. Reports a full group at `resource`.
  Slot take_from(Module& module, Slot slot, const Resource& resource);

  /// Sets aside the next `count` bindings of the declaration's group, as far as they exist, for its
  /// elements after the first or for its companions in one role.
  void reserve(const Resource& declaration, ResourceRole role, u32 count);
  /// Takes a slot for the `index`th of those.
  Slot take_added(Module& module, const Resource& declaration, ResourceRole role, u32 index);

 private:
  struct Reservation {
    u32 first;
    u32 count;
  };

  bool is_taken_[kGroupCount][kBindingCount] = {};
  u32 ends_[kGroupCount] = {};
  Map<Pair<const Resource*, u64>, Reservation> reservations_;
};

/// The globals with a `resource` that an entry point reaches, in the module's order.
List<Global*> resources_of(Module& module, const EntryPoint& entry);

/// Every global that an entry point reaches, in the module's order.
List<Global*> globals_of(Module& module, const EntryPoint& entry);

}  // namespace refract::ir
