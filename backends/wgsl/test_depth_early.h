#pragma once

#include "ir/ir.h"

namespace refract::wgsl {

/// Gives `[earlydepthstencil]` its meaning. WebGPU tests after the shader, which shows only in what the
/// shader writes and in the samples that it drops. Such a shader starts by testing against the depth
/// attachment, which the host binds as `$Depth`. WebGPU allows that only if the draw leaves the attachment as
/// it is, and then dropping a sample before or after the test is the same.
///
/// Before:
///   store (access (buffer_data @Seen), %id), 1
/// After:
///   if (call @is_hidden, (load @position).z, (texture_load @"$Depth", ...), ...) { discard }
///   store (access (buffer_data @Seen), %id), 1
///
/// Requires: `legalize_resources`; texture uses are not yet inferred.
/// Ensures:  an entry point that asks for an early test outputs no depth.
void test_depth_early(ir::Module& module);

}  // namespace refract::wgsl
