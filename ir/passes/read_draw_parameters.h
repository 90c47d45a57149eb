#pragma once

#include "ir/builder.h"
#include "ir/passes/pass_list.h"

namespace refract::ir {

/// Reads what a target does not tell a shader about its draw from the constant buffer `$Draw`.
///
/// Before:
///   %id = load @vertex_id
///   %start = load @start_vertex
/// After:
///   %start = load (access (buffer_data @"$Draw"), 0)
///   %id = subtract (load @vertex_id), %start
///
/// Requires: `assign_bindings`.
/// Ensures:  no start location is an input. A vertex shader that read one, or any under
///           -fvk-support-nonzero-base-vertex, takes the starts off its ids. No `TargetSamples`.
void read_draw_parameters(Module& module);

/// The same for `TargetSamples` alone, where the target has the start locations.
void read_target_samples(Module& module);

/// The members of `$Draw`.
enum DrawParameter : u8 { kStartVertex, kStartInstance, kSampleCount, kDepthFunction, kDepthStep };

Value* load_draw_parameter(Builder& builder, DrawParameter parameter);

/// The resource of that name with the role `DrawParameters`, added if it is missing.
Global* draw_resource(Builder& builder, string_view name, Callback<const Type*()> make_type);

inline constexpr Pass kReadDrawParameters{
    "read_draw_parameters", read_draw_parameters,
    "Takes the draw's first vertex, first instance and sample count from a constant buffer."};

}  // namespace refract::ir
