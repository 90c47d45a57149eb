#pragma once

namespace refract::ir {
class Module;
}

namespace refract::glsl {

/// Takes each `continue` out of its `switch` on ES 3.00, as browsers that run on Direct3D fail on one.
///
/// Before:
///   switch %kind { case 0: continue }
/// After:
///   switch %kind { case 0: store %continues, true; break }
///   if (load %continues) { continue }
///
/// Requires: nothing.
/// Ensures:  on ES 3.00, no `switch` lies between a `Continue` and its loop.
void lift_continues(ir::Module& module);

}  // namespace refract::glsl
