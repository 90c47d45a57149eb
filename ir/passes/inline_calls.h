#pragma once

#include "ir/passes/pass_list.h"

namespace refract::ir {

/// Replaces a call with a copy of its function's body. The function stays, for `simplify` to remove.
void inline_call(Module& module, Inst* call);

/// Inlines the functions that are small or called once, unless they return early.
///
/// Before:
///   %y: f32 = call @square, %x
/// After:
///   %y: f32 = multiply %x, %x
///
/// Requires: nothing.
/// Ensures:  the module grows by at most a constant factor.
void inline_calls(Module& module);

inline constexpr Pass kInlineCalls{
    "inline_calls", inline_calls,
    "Copies small functions into their callers, so that later passes see through them."};

}  // namespace refract::ir
