#pragma once

namespace refract::ir {
class Module;
}

namespace refract::glsl {

/// Keeps each `half` in an f32, and rounds it to a half after each operation.
///
/// Before:
///   %sum: f16 = add %a, %b
/// After:
///   %sum: f32 = call @round_to_half, (add %a, %b)
///
/// Requires: no buffer's type has halves. `emulate_int16` follows.
/// Ensures:  no halves.
void emulate_half(ir::Module& module);

}  // namespace refract::glsl
