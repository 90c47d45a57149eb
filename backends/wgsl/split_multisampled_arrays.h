#pragma once

namespace refract::ir {
class Module;
}

namespace refract::wgsl {

/// A multisampled texture of WebGPU has one layer, so the host binds a texture for each. `--array-size` says
/// how many there are.
///
/// Before:
///   %texel = texture_load @layers, %coords, layer %layer, sample %sample
/// After:
///   %any = switch %layer { 0: texture_load @layers_0, ...  default: texture_load @layers_1, ... }
///   %texel = select (less %layer, 2), %any, 0
///
/// Requires: `legalize_resources`.
/// Ensures:  no multisampled texture that is used is arrayed.
void split_multisampled_arrays(ir::Module& module);

}  // namespace refract::wgsl
