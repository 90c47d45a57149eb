#pragma once

#include "ir/ir.h"

namespace refract::msl {

/// Gives each buffer, texture and sampler its index in Metal's argument tables, by the rules in docs/msl.md.
///
/// Before:
///   @camera: b0    @albedo: t0    @lights: t1, a buffer    %n = array_length @lights
/// After:
///   @camera: buffer 0    @albedo: texture 0    @lights: buffer 1    @buffer_sizes: buffer 2
///   %n = divide (native "$0[1]", @buffer_sizes, @lights), 32
///
/// Requires: no later pass adds a resource or an `ArrayLength`.
/// Ensures:  `Program::indices` covers every global that a host binds, within Metal's limits.
void assign_indices(ir::Module& module);

}  // namespace refract::msl
