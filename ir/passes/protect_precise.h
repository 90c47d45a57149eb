#pragma once

#include "ir/builder.h"
#include "ir/passes/pass_list.h"

namespace refract::ir {

/// Keeps a driver from fusing or reordering `precise` arithmetic, on targets that have no such
/// qualifier. Each result's bits are combined with a zero that no optimizer can prove to be one.
///
/// Before:
///   %product = precise multiply %a, %b
/// After:
///   %product = call @rounded_f32, (multiply %a, %b)
///
/// Requires: `expand_precise`, and doubles are already emulated. Under -Gis every operation counts as
/// precise. Ensures:  no precise operation that rounds feeds another directly.
void protect_precise(Module& module);

/// Moves the builder to the top of the entry point, and gives a `u32` that is known only when it runs.
using LoadUnknown = Callback<Value*(Builder&, EntryPoint&)>;

/// The same, where the stage's own inputs may turn out to be constants.
void protect_precise_using(Module& module, LoadUnknown unknown);

inline constexpr Pass kProtectPrecise{"protect_precise", protect_precise,
                                      "Stops drivers from contracting or reassociating precise arithmetic."};

}  // namespace refract::ir
