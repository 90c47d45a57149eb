#pragma once

namespace refract::ir {

class Module;

/// Tracks whether a pixel is only a helper, for targets that cannot ask.
///
/// Before:
///   discard
///   %idle = is_helper_lane
/// After, with `@is_helper_lane` starting as whether the pixel covers no sample:
///   store @is_helper_lane, true
///   discard
///   %idle = load @is_helper_lane
///
/// Requires: `emulate_waves`, which asks.
/// Ensures:  no `IsHelperLane`.
void emulate_helper_lanes(Module& module);

}  // namespace refract::ir
