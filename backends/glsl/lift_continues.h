#pragma once

namespace refract::ir {
class Module;
}

namespace refract::glsl {

/// Takes each `continue` out of its `switch`. Browsers that run on Direct3D fail on one, and Mesa 22
/// runs on after one in a nested `switch`.
///
/// Before:
///   switch %kind { case 0: continue }
/// After:
///   switch %kind { case 0: store %continues, true; break }
///   if (load %continues) { continue }
///
/// Requires: nothing.
/// Ensures:  no `switch` lies between a `Continue` and its loop.
void lift_continues(ir::Module& module);

}  // namespace refract::glsl
