#pragma once

namespace refract::ir {

class Module;

/// Copies a function for each variable or buffer that its `needs_root` parameters point into.
///
/// Before:
///   call @add_to, (access @bins, %i)
/// After, in a copy of @add_to that starts with `access @bins, %index`:
///   call @add_to, %i
///
/// Requires: nothing.
/// Ensures:  no parameter `needs_root`, and every pointer argument is a whole local.
///
/// A part of a local is copied in and out instead, since nothing else can see it during the call.
void specialize_pointers(Module& module);

}  // namespace refract::ir
