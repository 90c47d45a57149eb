#pragma once

#include "ir/ir.h"
#include "ir/memory_rules.h"

/// What a module does to the memory behind one pointer.
namespace refract::ir {

/// Appends each load, store and atomic that goes through `pointer` or a part of it.
void collect_accesses(Value* pointer, Vec<Inst*>& accesses);

/// The indices from `root_of(pointer)` to `pointer`, outermost first.
List<Value*> path_to(Arena& arena, Value* pointer);

/// Removes the `Access` instructions below `pointer` that nothing uses.
void remove_unused_parts(Value* pointer);

/// The parts of a variable that cannot keep their own type. Null stands for no such parts.
/// All the elements of an array, and all the components of a vector or matrix, are treated alike.
struct Usage {
  std::span<Usage*> parts;  // One for each member of a struct; one for an array.
  bool is_atomic = false;   // Throughout. A vector or matrix that is not has its components stored singly.

  /// Of part `index` of a `type` that is used as `usage` says.
  static const Usage* of_part(const Usage* usage, const Type* type, u32 index);
};

/// `accesses` are those of a variable that holds a `type`.
const Usage* find_usage(Arena& arena, const MemoryRules& rules, const Type* type, List<Inst*> accesses);

/// Reports each atomic on a scalar that no target has atomics for. True if there is none.
bool check_atomics(Module& module, const MemoryRules& rules, List<Inst*> accesses);

}  // namespace refract::ir
