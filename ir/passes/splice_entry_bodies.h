#pragma once

#include "ir/passes/pass_list.h"

namespace refract::ir {

/// Moves the function that the author wrote into the entry point that lowering wrapped around it.
///
/// Before:
///   entry: store @color, (call @main, (load @uv)); return
///   @main(%uv): if %is_outside { return 0 }; return %texel
/// After:
///   entry: %uv = let (load @uv); if %is_outside { store @color, 0; return }; store @color, %texel; return
///
/// Requires: entry points are as lowering left them.
/// Ensures:  what followed the call precedes each return. A function that has other callers stays apart.
void splice_entry_bodies(Module& module);

inline constexpr Pass kSpliceEntryBodies{
    "splice_entry_bodies", splice_entry_bodies,
    "Merges each entry function with the code that loads its inputs and stores its outputs."};

}  // namespace refract::ir
