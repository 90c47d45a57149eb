#pragma once

#include "ir/ir.h"
#include "ir/passes/pass_list.h"

namespace refract::msl {

/// The passes that make a module printable, in order.
List<ir::Pass> passes();

/// Prints a module that has been through `passes`. Gives the name of each of `Module::entries`.
List<Name> print(ir::Module& module, Text& out);

}  // namespace refract::msl
