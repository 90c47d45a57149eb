#pragma once

namespace refract::ir {

class Module;

/// Gives compute shaders derivatives and implicit mip levels, by reading across quads of lanes.
///
/// Before:
///   %slope = ddx %height
/// After:
///   %slope = subtract (quad_read_at %height, 1), (quad_read_at %height, 0)
///
/// Requires: the threads of a group fill its waves in the order of their flat index.
/// Ensures:  no compute shader takes a derivative or leaves a level implicit.
///
/// In a group more than one thread high, a quad is two threads by two, so threads are renumbered
/// to put each such block on four adjacent lanes.
void emulate_derivatives(Module& module);

}  // namespace refract::ir
