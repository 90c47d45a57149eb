#pragma once

#include "ir/ir.h"

namespace refract::backend {

/// What the entry points reach, and so what a printer declares. Each list has an item after
/// those that it depends on.
struct Inventory {
  List<ir::EntryPoint*> entries;
  List<const ir::Type*> structs;
  List<ir::Constant*> constants;  // Those with names.
  List<ir::Global*> globals;      // In declaration order. No inputs or outputs.
  List<ir::Function*> functions;
  u16 scalars = 0;  // `bit_of` every scalar in use.

  bool has(ir::Scalar scalar) const { return (scalars & bit_of(scalar)) != 0; }

  static Inventory of(ir::Module& module, List<ir::EntryPoint*> entries);
};

}  // namespace refract::backend
