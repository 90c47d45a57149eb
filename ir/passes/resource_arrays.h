#pragma once

#include "ir/bindings.h"
#include "ir/passes/legalize_resources.h"
#include "ir/passes/resource_origins.h"

namespace refract::ir {

/// Decides how each declared array is bound, and makes the operands that name its elements.
class ResourceArrays {
 public:
  /// `can_index` accepts the arrays that the target indexes itself, and must outlive this.
  ResourceArrays(Module& module, ArrayFilter can_index);

  /// Hears what an operation's first operand may be. Each is noted before anything else is asked.
  void note_use(Op op, List<Origin> origins);

  /// Whether `array` is one binding, so that an operation can take its element at run time.
  bool is_whole(const Global* array) const;
  /// Says why `use` cannot choose among all the elements of an array that is not whole.
  void report_variable_index(const Global* array, Loc use) const;

  /// Makes operand `position` of `inst` the resource `global`, or its element at the flattened
  /// `index`, which is a constant unless the array is whole.
  void bind(Inst* inst, u32 position, Global* global, Value* index);

  /// Gives whole arrays their final types, puts elements in their array's place among the module's
  /// globals, and drops unused resources.
  void finish();

 private:
  Global* element_of(Global* array, u32 index);
  void reshape(Global* array);

  Module& module_;
  ArrayFilter can_index_;
  Map<const Global*, ArrayUse> uses_{module_.arena};
  Map<Pair<const Global*, u64>, Global*> elements_;
  Map<const Global*, Vec<Global*>*> elements_in_order_;
};

}  // namespace refract::ir
