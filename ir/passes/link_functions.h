#pragma once

#include "ir/ir.h"

namespace refract::ir {

/// Gives each prototype the function that another file exports, and makes a library of a module
/// that has exports and no entry point.
///
/// Before:
///   function @noise(%p: f32x2): f32, a prototype      function @noise(%p: f32x2): f32, an export
/// After:
///   calls of the first go to the second
///
/// Requires: `merge_units`, so that equal structs are one type.
/// Ensures:  no prototype is called, and no function recurses.
///
/// A library gets one entry point, which `is_library` and is never printed. It calls each export with
/// values that no pass can see through, so that passes treat a library as they do a pixel shader.
void link_functions(Module& module);

/// Reports a legalized library whose exports rely on work that only an entry point can do.
void check_library(Module& module);

}  // namespace refract::ir
