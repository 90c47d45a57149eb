#include "backends/glsl/glsl.h"

#include "backends/glsl/check_limits.h"
#include "backends/glsl/check_writes.h"
#include "backends/glsl/clip_by_discard.h"
#include "backends/glsl/combine_samplers.h"
#include "backends/glsl/defer_discard.h"
#include "backends/glsl/draw_kernel.h"
#include "backends/glsl/emulate_half.h"
#include "backends/glsl/emulate_lookups.h"
#include "backends/glsl/flatten_loose_uniforms.h"
#include "backends/glsl/legalize_arithmetic.h"
#include "backends/glsl/legalize_buffers.h"
#include "backends/glsl/legalize_cooperation.h"
#include "backends/glsl/legalize_stage_variables.h"
#include "backends/glsl/legalize_textures.h"
#include "backends/glsl/lift_continues.h"
#include "backends/glsl/reflect.h"
#include "backends/glsl/settle_precision.h"
#include "backends/glsl/supply_builtins.h"
#include "backends/glsl/wrap_nested_arrays.h"
#include "backends/glsl/zero_by_loops.h"
#include "ir/memory_rules.h"
#include "ir/passes/adjust_position.h"
#include "ir/passes/assign_bindings.h"
#include "ir/passes/check_stage_operations.h"
#include "ir/passes/cut_long_chains.h"
#include "ir/passes/define_arithmetic.h"
#include "ir/passes/emulate_derivatives.h"
#include "ir/passes/emulate_double.h"
#include "ir/passes/emulate_helper_lanes.h"
#include "ir/passes/emulate_int16.h"
#include "ir/passes/emulate_int64.h"
#include "ir/passes/emulate_textures.h"
#include "ir/passes/emulate_waves.h"
#include "ir/passes/evaluate_attributes.h"
#include "ir/passes/expand_precise.h"
#include "ir/passes/flatten_1d_textures.h"
#include "ir/passes/guard_texture_access.h"
#include "ir/passes/hide_non_finite_constants.h"
#include "ir/passes/infer_texture_use.h"
#include "ir/passes/legalize_resources.h"
#include "ir/passes/link_stages.h"
#include "ir/passes/load_subpass_inputs.h"
#include "ir/passes/lower_atomics.h"
#include "ir/passes/lower_buffers.h"
#include "ir/passes/promote_variables.h"
#include "ir/passes/protect_precise.h"
#include "ir/passes/read_draw_parameters.h"
#include "ir/passes/reload_stored_values.h"
#include "ir/passes/remove_empty_structs.h"
#include "ir/passes/simplify.h"
#include "ir/passes/splice_entry_bodies.h"
#include "ir/passes/truncate_to_half.h"

namespace refract::glsl {

using namespace ir;

namespace {

Version version_of(Module& module) { return Program::of(module).version; }

void drop_other_entries(Module& module) {
  const EntryPoint* kept = &Program::of(module).entry;
  module.entries.remove_if([&](const EntryPoint* entry) { return entry != kept; });
}

void emulate_missing_sampling(Module& module) {
  const Version version = version_of(module);
  // A gather that is made of samples can add any offset. GLSL's own need take only -8 to 7.
  emulate_textures(module, {.has_variable_gather_offsets = !has_compute(version),
                            .has_level_query = version == Version::V450,
                            .has_compare_levels = true,
                            .has_depth_gradients = true,
                            .has_integer_samples = true});
}

void lower_memory(Module& module) {
  const MemoryRules rules{.target = "GLSL",
                          .uniform_aggregates = Aggregates::RoundedToRows,
                          .max_struct_depth = version_of(module) == Version::Es300 ? kMaxWebGlStructDepth : 0,
                          .stores_only_words = !has_compute(version_of(module))};
  lower_buffers(module, rules);
  if (!module.context.diagnostics.has_errors()) lower_atomics(module, rules);
}

void protect_precise_without_qualifier(Module& module) {
  Program& program = Program::of(module);
  if (program.is_kernel()) {
    protect_precise_using(module, [&](Builder& builder, EntryPoint& entry) {
      builder.move_before(entry.function->body->first);
      return builder.extract(program.uniform(builder, UniformRole::GroupCount), 0);
    });
  } else if (program.version != Version::V450) {
    protect_precise(module);
  }
}

constexpr Pass kPasses[] = {
    // Slots and locations follow the declarations, so they come before anything is removed.
    kAssignBindings,
    kLinkStages,
    {"clip_by_discard", clip_by_discard,
     "Clips and culls in the pixel shader, where there are no distances."},
    {"drop_other_entries", drop_other_entries, "Keeps the one entry point that a GLSL file can have."},
    kSpliceEntryBodies,
    kPromoteVariables,
    kSimplify,
    // Its promise does not last: data textures are passed to the function that fetches from them.
    {kLegalizeResources.name, kLegalizeResources.run, kLegalizeResources.summary},
    kSimplify,

    // Every resource operand is a global from here on.
    {"check_stage_operations", check_stage_operations,
     "Reports operations that the entry point's stage lacks."},
    kLoadSubpassInputs,
    kEvaluateAttributes,
    kExpandPrecise,
    kReadDrawParameters,
    {"infer_texture_use", infer_texture_use, "Works out each image's format and access."},
    {"flatten_1d_textures", flatten_1d_textures, "Makes 1D textures 2D, since ES has none."},
    {"emulate_derivatives", emulate_derivatives,
     "Takes a compute shader's derivatives across quads of lanes."},
    {"emulate_textures", emulate_missing_sampling, "Rewrites the ways to sample that GLSL lacks."},
    {"emulate_waves", emulate_waves, "Reduces wave operations to those that subgroups have."},
    {"emulate_helper_lanes", emulate_helper_lanes, "Tracks whether a pixel is only a helper."},
    {"check_writes", check_writes, "Checks that a version with no storage can make the shader's writes."},
    {"flatten_loose_uniforms", flatten_loose_uniforms,
     "Makes plain uniforms of the constant buffers that ask for it."},

    // Layout needs the declared scalar types, so it comes before they are emulated.
    {"lower_memory", lower_memory, "Gives buffers Direct3D's bytes and range guards."},
    kTruncateToHalf,
    kRemoveEmptyStructs,
    {"emulate_half", emulate_half, "Computes halves in f32, rounding after each operation."},
    kEmulateDouble,
    kEmulateInt64,
    kEmulateInt16,
    {"protect_precise", protect_precise_without_qualifier, kProtectPrecise.summary},
    kReloadStoredValues,
    kSimplify,

    // What came before may add system values, which must be known here.
    kAdjustPosition,
    {"legalize_stage_variables", legalize_stage_variables,
     "Moves inputs and outputs to OpenGL's names and conventions."},
    {"draw_kernel", draw_kernel, "Makes a compute shader a fragment shader, where there are no others."},
    {"guard_texture_access", guard_texture_access,
     "Makes out-of-range texel reads zero, and drops such writes."},
    {"defer_discard", defer_discard, "Keeps a discarded pixel running while derivatives need it."},
    {"legalize_cooperation", legalize_cooperation,
     "Turns barriers and wave operations into GLSL's functions."},
    {"emulate_lookups", emulate_lookups, "Supplies gathers, and the comparisons that shadow samplers lack."},
    kSimplify,
    {"combine_samplers", combine_samplers,
     "Makes a uniform of each texture and sampler that are used together."},
    {"legalize_textures", legalize_textures, "Turns texture operations into GLSL's functions."},
    {"supply_builtins", supply_builtins, "Supplies bit counts, bit scans and half packing."},
    kPromoteVariables,
    kSimplify,
    kCutLongChains,

    // What follows needs no guard of its own, and must not be folded back.
    {"define_arithmetic", [](Module& module) { define_arithmetic(module, {}); },
     "Gives division, conversion, shifts and clamps Direct3D's results."},
    {"legalize_arithmetic", legalize_arithmetic, "Rewrites the operations that GLSL lacks."},
    // Older versions of glslang take no uintBitsToFloat in a constant.
    kHideNonFiniteConstants,
    {"legalize_buffers", legalize_buffers, "Makes each buffer a block or a data texture."},
    {"lift_continues", lift_continues, "Takes each continue out of its switch."},
    {"zero_by_loops", zero_by_loops, "Clears long arrays in loops, instead of listing their zeros."},
    {"wrap_nested_arrays", wrap_nested_arrays, "Puts inner arrays in structs, where arrays cannot nest."},
    {"settle_precision", settle_precision,
     "Keeps mediump and precise to the operations that HLSL gives them."},
    {"check_limits", check_limits, "Reports what is too large for WebGL2, and bindings that are too high."},
};

}  // namespace

Reflector* translate(Module& module, Version version, u32 entry_index, Text& out) {
  Program& program = *module.arena.make<Program>(module, version, *module.entries[entry_index]);
  module.backend_state = &program;
  return run_passes(module, kPasses) ? make_reflector(program, *print(program, out)) : nullptr;
}

}  // namespace refract::glsl
