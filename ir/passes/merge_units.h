#pragma once

#include "ir/ir.h"

namespace refract::ir {

/// Joins what several source files were lowered to, one after another, in one module.
///
/// Before:
///   @Camera: b0, from the vertex shader's file      @Camera: b0, from the pixel shader's
/// After:
///   @Camera: b0, which both use
///
/// Requires: `unit_ends` is the number of globals after each file.
/// Ensures:  structs that are spelled alike are one type, and resources or overrides with one name
///           are one global. Files whose loose globals differ each keep their own `$Globals`.
void merge_units(Module& module, List<u32> unit_ends);

}  // namespace refract::ir
