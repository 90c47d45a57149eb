#include "backends/common/make_signatures.h"
#include "backends/wgsl/check_limits.h"
#include "backends/wgsl/check_stage_resources.h"
#include "backends/wgsl/defer_overrides.h"
#include "backends/wgsl/fences.h"
#include "backends/wgsl/legalize_barriers.h"
#include "backends/wgsl/legalize_memory.h"
#include "backends/wgsl/legalize_operations.h"
#include "backends/wgsl/legalize_stage_variables.h"
#include "backends/wgsl/legalize_textures.h"
#include "backends/wgsl/legalize_waves.h"
#include "backends/wgsl/split_multisampled_arrays.h"
#include "backends/wgsl/test_depth_early.h"
#include "backends/wgsl/unfold_integer_cubes.h"
#include "backends/wgsl/wgsl.h"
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
#include "ir/passes/lower_distances.h"
#include "ir/passes/promote_variables.h"
#include "ir/passes/protect_precise.h"
#include "ir/passes/read_draw_parameters.h"
#include "ir/passes/reload_stored_values.h"
#include "ir/passes/remove_empty_structs.h"
#include "ir/passes/simplify.h"
#include "ir/passes/splice_entry_bodies.h"
#include "ir/passes/test_float_bits.h"
#include "ir/passes/textures_to_buffers.h"
#include "ir/passes/truncate_to_half.h"
#include "ir/passes/widen_swizzle_stores.h"

namespace refract::wgsl {

using namespace ir;

namespace {

constexpr Pass kPasses[] = {
    // Slots and locations follow the declarations, so they come before anything is removed.
    kAssignBindings,
    kLinkStages,
    kSpliceEntryBodies,
    kPromoteVariables,
    kSimplify,
    kLegalizeResources,
    kSimplify,

    // Every resource operand is a global from here on.
    {"check_stage_operations", check_stage_operations,
     "Reports operations that the entry point's stage lacks."},
    {"check_stage_resources", check_stage_resources, "Reports uses of resources that WebGPU does not allow."},
    {"split_multisampled_arrays", split_multisampled_arrays,
     "Binds each layer of a Texture2DMSArray as a texture of its own."},
    kLoadSubpassInputs,
    {kEvaluateAttributes.name, [](Module& module) { evaluate_attributes(module, Qualifiers::MustMatch); },
     kEvaluateAttributes.summary},
    kExpandPrecise,
    kReadDrawParameters,
    {"test_depth_early", test_depth_early,
     "Tests depth at the top of an [earlydepthstencil] shader, where the order would show."},
    {"find_observable_fences", find_observable_fences, "Marks the memory barriers whose absence could show."},
    {"infer_texture_use", infer_texture_use, "Works out each texture's sample type, format and access."},
    {"flatten_1d_textures", flatten_1d_textures,
     "Makes 1D textures 2D, since WGSL's have no mips or layers."},
    {"textures_to_buffers",
     [](Module& module) {
       textures_to_buffers(module, [](const Resource& texture) { return can_be_storage_texture(texture); });
     },
     "Keeps a writable texture in a buffer where no storage texture allows its use."},
    {"guard_texture_access", guard_texture_access,
     "Makes out-of-range texel reads zero, and drops such writes."},
    {"emulate_derivatives", emulate_derivatives,
     "Takes a compute shader's derivatives across quads of lanes."},
    {"emulate_textures", [](Module& module) { emulate_textures(module, {}); },
     "Rewrites the ways to sample that WGSL lacks."},
    {"unfold_integer_cubes", unfold_integer_cubes, "Makes a sampled cube of integers an array of its faces."},
    {"emulate_waves", emulate_waves, "Reduces wave operations to those that subgroups have."},
    {"emulate_helper_lanes", emulate_helper_lanes, "Tracks whether a pixel is only a helper."},

    kLowerDistances,
    kAdjustPosition,
    {"legalize_stage_variables", legalize_stage_variables, "Leaves only the stage variables that WGSL has."},

    // Layout needs the declared scalar types, so it comes before they are emulated.
    {"legalize_memory", legalize_memory, "Gives buffers Direct3D's bytes, range guards and atomic types."},
    kTruncateToHalf,
    kRemoveEmptyStructs,
    kEmulateDouble,
    kEmulateInt64,
    kEmulateInt16,
    kProtectPrecise,
    kWidenSwizzleStores,
    kReloadStoredValues,
    kSimplify,
    kCutLongChains,

    // What follows adds no control flow that a barrier could depend on.
    {"legalize_barriers", legalize_barriers, "Puts barriers in control flow that WGSL can see is uniform."},
    {"check_limits", check_limits, "Reports what is too large for WGSL."},
    {"legalize_textures", legalize_textures, "Turns texture operations into WGSL's functions."},
    {"legalize_waves", legalize_waves, "Turns wave operations into subgroup functions."},
    kSimplify,

    // Folding could bring back a constant that WGSL rejects, so none follows these.
    {"define_arithmetic",
     [](Module& module) { define_arithmetic(module, {.masks_shifts = true, .clamps_conversions = true}); },
     "Gives division, conversion, shifts and clamps Direct3D's results."},
    {"defer_overrides", defer_overrides,
     "Keeps arithmetic on overrides from failing when a pipeline is created."},
    kTestFloatBits,
    {"legalize_operations", legalize_operations, "Rewrites the operations that WGSL lacks."},
    kHideNonFiniteConstants,
    {"make_signatures",
     [](Module& module) {
       module.backend_state = backend::make_signatures(module, backend::SignatureStyle::Free);
     },
     "Turns stage variables into parameters and a result.", kEntriesHaveSignatures},
};

}  // namespace

List<Pass> passes() { return kPasses; }

}  // namespace refract::wgsl
