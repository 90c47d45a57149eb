#include "ir/bindings.h"

namespace refract::ir {
namespace {

constexpr Error<2> kOutOfBindings{"out-of-bindings", "no binding is left for '{}': a group has {}"};

}  // namespace

bool Bindings::change(Slot slot, State from, State to) {
  if (slot.binding >= kBindingCount || states_[slot.group][slot.binding] != from) return false;
  states_[slot.group][slot.binding] = to;
  taken_counts_[slot.group] += to == State::Taken ? 1 : 0;
  ends_[slot.group] = max(ends_[slot.group], slot.binding + 1);
  return true;
}

bool Bindings::take(Slot slot) { return change(slot, State::Free, State::Taken); }

Slot Bindings::take_from(Slot slot) {
  if (taken_counts_[slot.group] == kBindingCount) return {slot.group, kUnset};
  for (const State wanted : {State::Free, State::Reserved}) {
    for (u32 step = 0; step < kBindingCount; ++step) {
      const Slot next{slot.group, (slot.binding % kBindingCount + step) % kBindingCount};
      if (change(next, wanted, State::Taken)) return next;
    }
  }
  return {slot.group, kUnset};
}

void Bindings::reserve(const Resource& declaration, ResourceRole role, Slot first, u32 count) {
  u32 reserved = 0;
  while (reserved < count && change({first.group, first.binding + reserved}, State::Free, State::Reserved)) {
    ++reserved;
  }
  if (reserved > 0) reservations_[{&declaration, static_cast<u64>(role)}] = {first, reserved};
}

bool Bindings::has_reserved(const Resource& declaration, ResourceRole role) const {
  return reservations_.contains({&declaration, static_cast<u64>(role)});
}

Slot Bindings::take_added(const Resource& declaration, ResourceRole role, u32 index) {
  const Reservation* reservation = reservations_.find({&declaration, static_cast<u64>(role)});
  if (!reservation) return take_from({declaration.slot.group, end_of(declaration.slot.group)});
  Slot slot;
  for (u32 step = 0; step < reservation->count; ++step) {
    slot = {reservation->first.group, reservation->first.binding + (index + step) % reservation->count};
    if (change(slot, State::Reserved, State::Taken)) return slot;
  }
  return take_from(slot);
}

void require_slot(Module& module, const Resource& resource) {
  if (resource.slot.binding != kUnset) return;
  module.context.diagnostics.report(resource.loc, kOutOfBindings, resource.name, Bindings::kBindingCount)
      .note({}, "move some resources to another register space");
}

List<Global*> globals_of(Module& module, const EntryPoint& entry) {
  Set<const Function*> reached(module.arena);
  for (const Function* function : callees_first(module, {entry.function})) reached.add(function);

  Vec<Global*> globals(module.arena);
  for (Global* global : module.globals) {
    for (const Use* use : global->uses()) {
      if (!use->user->block || !reached.contains(use->user->function())) continue;
      globals.push(global);
      break;
    }
  }
  return globals.list();
}

List<Global*> resources_of(Module& module, const EntryPoint& entry) {
  Vec<Global*> resources(module.arena, globals_of(module, entry));
  resources.remove_if([](const Global* global) { return !global->resource; });
  return resources.list();
}

}  // namespace refract::ir
