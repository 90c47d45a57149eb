#pragma once

#include "ir/ir.h"
#include "ir/passes/pass_list.h"

namespace refract::wgsl {

/// The passes that make a module printable, in order.
List<ir::Pass> passes();

/// What a host must know about one printed entry point.
struct PrintedEntry {
  Name name;
  /// The `GPUFeatureName`s that the module's `enable` directives need.
  List<string_view> features;
};

/// Prints a module that has been through `passes`. Gives one item for each of `Module::entries`.
List<PrintedEntry> print(ir::Module& module, Text& out);

}  // namespace refract::wgsl
