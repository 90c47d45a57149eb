#include "backends/msl/assign_indices.h"
#include "backends/msl/check_limits.h"
#include "backends/msl/choose_resource_forms.h"
#include "backends/msl/guard_discard.h"
#include "backends/msl/legalize_cooperation.h"
#include "backends/msl/legalize_memory.h"
#include "backends/msl/legalize_operations.h"
#include "backends/msl/legalize_stage_variables.h"
#include "backends/msl/legalize_textures.h"
#include "backends/msl/make_texture_buffers.h"
#include "backends/msl/msl.h"
#include "backends/msl/pass_globals.h"
#include "backends/msl/program.h"
#include "backends/msl/wrap_integers.h"
#include "ir/passes/adjust_position.h"
#include "ir/passes/assign_bindings.h"
#include "ir/passes/check_stage_operations.h"
#include "ir/passes/define_arithmetic.h"
#include "ir/passes/emulate_derivatives.h"
#include "ir/passes/emulate_double.h"
#include "ir/passes/emulate_textures.h"
#include "ir/passes/emulate_waves.h"
#include "ir/passes/evaluate_attributes.h"
#include "ir/passes/expand_precise.h"
#include "ir/passes/flatten_1d_textures.h"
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
#include "ir/passes/truncate_to_half.h"

namespace refract::msl {

using namespace ir;

namespace {

constexpr TextureSupport kTextureSupport{
    .has_variable_offsets = true,
    .has_level_clamp = true,
    .has_level_query = true,
    .has_compare_levels = true,
    .has_depth_gradients = true,
    .has_integer_samples = true,
};

void keep_precise(Module& module) {
  if (module.options.msl_version < kHasMathPragmas) return protect_precise(module);
  bool& is_strict = Program::of(module).has_strict_math = module.options.is_ieee_strict;
  for_each_inst(module, [&](Inst* inst) { is_strict |= inst->is_precise; });
}

constexpr Pass kPasses[] = {
    // Registers and locations follow the declarations, so they come before anything is removed.
    kAssignBindings,
    kLinkStages,
    kSpliceEntryBodies,
    kPromoteVariables,
    kSimplify,
    {kLegalizeResources.name, legalize_resource_arrays,
     "Traces each resource to its declaration, and splits the arrays that Metal cannot index.",
     kLegalizeResources.ensures},
    kSimplify,

    // Every resource operand is a global, or an element of one, from here on.
    {"check_stage_operations", check_stage_operations,
     "Reports operations that the entry point's stage lacks."},
    kLoadSubpassInputs,
    kEvaluateAttributes,
    kExpandPrecise,
    {"read_target_samples", read_target_samples,
     "Takes the render target's sample count from a constant buffer."},
    {"infer_texture_use", infer_texture_use, "Works out each texture's sample type, format and access."},
    {"flatten_1d_textures", flatten_1d_textures, "Makes 1D textures 2D, since Metal's have no mips."},
    {"make_texture_buffers", make_texture_buffers, "Lets the hardware convert a typed buffer's format."},
    {"textures_to_buffers", keep_textures_in_buffers,
     "Keeps a writable texture in a buffer where Metal's textures do not allow its use."},
    {"emulate_derivatives", emulate_derivatives,
     "Takes a compute shader's derivatives across quads of lanes."},
    {"emulate_textures", [](Module& module) { emulate_textures(module, kTextureSupport); },
     "Rewrites the ways to sample that Metal lacks."},
    {"guard_texture_access", guard_texels, "Makes out-of-range texel reads zero, where Metal's may not be."},
    {"emulate_waves", emulate_waves, "Reduces wave operations to those that SIMD-groups have."},
    {"legalize_cooperation", legalize_cooperation,
     "Gives barriers and wave operations what Metal's leave out."},

    kLowerDistances,
    kAdjustPosition,
    {"guard_discard", guard_discard, "Keeps a discarded pixel from writing."},
    {"legalize_stage_variables", legalize_stage_variables, "Leaves only the stage variables that Metal has."},

    // Layout needs the declared scalar types, so it comes before doubles are emulated.
    {"legalize_memory", legalize_memory, "Gives buffers Direct3D's bytes, range guards and atomic types."},
    kTruncateToHalf,
    kRemoveEmptyStructs,
    kEmulateDouble,
    {"keep_precise", keep_precise, "Stops Metal from contracting or reassociating precise arithmetic."},
    {"legalize_textures", legalize_textures, "Turns texture operations into Metal's member functions."},
    kReloadStoredValues,
    kSimplify,
    {"check_limits", check_limits, "Reports what is too large for Metal."},

    // Each of these may add what the next must see, and folding would undo them.
    {"legalize_operations", legalize_operations, "Rewrites the operations that Metal lacks."},
    {"define_arithmetic", [](Module& module) { define_arithmetic(module, {}); },
     "Gives division, conversion, shifts and clamps Direct3D's results."},
    {"wrap_integers", wrap_integers, "Makes signed and 16-bit arithmetic wrap."},
    kTestFloatBits,
    kHideNonFiniteConstants,
    {"make_signatures",
     [](Module& module) {
       Program::of(module).signatures = backend::make_signatures(module, backend::SignatureStyle::StageIn);
     },
     "Turns stage variables into parameters and a result.", kEntriesHaveSignatures},
    {"assign_indices", assign_indices,
     "Gives each resource its index, and reads buffers' sizes from one more buffer."},
    {"pass_globals", pass_globals, "Works out which globals each function must be given."},
};

}  // namespace

List<Pass> passes() { return kPasses; }

}  // namespace refract::msl
