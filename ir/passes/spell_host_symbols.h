#pragma once

#include "ir/ir.h"

namespace refract::ir {

/// Turns each use of a function or variable that the host owns into its spelling on one target.
///
/// Before:
///   %t: f32 = load @time
///   %n: f32 = call @noise, %t
/// After:
///   %t: f32 = native "frame.time"
///   %n: f32 = native "snoise", %t
///
/// Requires: `link_functions`. `target` is `wgsl`, `glsl` or `msl`.
/// Ensures:  nothing uses a host's symbol. `EntryPoint::requirements` lists what each entry point reached.
void spell_host_symbols(Module& module, string_view target);

}  // namespace refract::ir
