#pragma once

namespace refract::ir {
class Module;
}

namespace refract::glsl {

/// Keeps GLSL's precision qualifiers, which flow through expressions, to the operations that HLSL
/// gives them.
///
/// Before, where %a is a `min16float` and the product is a `float`:
///   %b = multiply %a, 100000.0
/// After, on ES, where the product would else be `mediump`:
///   %wide = let %a
///   %b = multiply %wide, 100000.0
///
/// Requires: no later pass removes a `Let`.
/// Ensures:  on ES, only operations that are marked `is_min_precision` compute in `mediump`. On 4.50,
///           all `precise` arithmetic ends in a `Let` that is marked so.
void settle_precision(ir::Module& module);

}  // namespace refract::glsl
