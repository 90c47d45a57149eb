#pragma once

namespace refract::ir {

class Module;

/// Makes each one-dimensional texture a two-dimensional one that is one texel high, for targets
/// whose own lack mips and layers, or that have none.
///
/// Before:
///   %color = sample @ramp, @smp, %u
/// After:
///   %color = sample @ramp, @smp, (construct %u, 0.5)
///
/// Requires: `legalize_resources`.
/// Ensures:  no global is a one-dimensional texture. `Resource::type` stays as declared.
void flatten_1d_textures(Module& module);

}  // namespace refract::ir
