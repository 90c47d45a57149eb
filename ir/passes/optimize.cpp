#include "ir/passes/optimize.h"

#include "ir/options.h"
#include "ir/passes/build_ssa.h"
#include "ir/passes/emulate_double.h"
#include "ir/passes/emulate_int16.h"
#include "ir/passes/emulate_int64.h"
#include "ir/passes/forward_stores.h"
#include "ir/passes/inline_calls.h"
#include "ir/passes/leave_ssa.h"
#include "ir/passes/merge_common_values.h"
#include "ir/passes/promote_variables.h"
#include "ir/passes/propagate_constants.h"
#include "ir/passes/remove_empty_structs.h"
#include "ir/passes/simplify.h"
#include "ir/passes/split_locals.h"

namespace refract::ir {
namespace {

constexpr Pass kOptimization[] = {
    // Sizes are judged once functions are tidy.
    kPromoteVariables,
    kSimplify,
    kInlineCalls,
    // Locals become values, and the phis that are not needed go.
    kSplitLocals,
    kBuildSsa,
    kForwardStores,
    kSimplify,
    // Constants decide branches, and fewer branches leave more in common.
    kPropagateConstants,
    kSimplify,
    kMergeCommonValues,
    kSimplify,
    kLeaveSsa,
};

constexpr Pass kGeneral[] = {kSimplify,      kPromoteVariables,   kInlineCalls,        kSplitLocals,
                             kForwardStores, kBuildSsa,           kPropagateConstants, kMergeCommonValues,
                             kLeaveSsa,      kRemoveEmptyStructs, kEmulateDouble,      kEmulateInt64,
                             kEmulateInt16};

}  // namespace

List<Pass> optimization_passes(const Options& options) {
  return options.optimization >= 2 ? List<Pass>(kOptimization) : List<Pass>();
}

bool optimize(Module& module) { return run_passes(module, optimization_passes(module.options)); }

List<Pass> general_passes() { return kGeneral; }

const Pass* find_general_pass(string_view name) {
  for (const Pass& pass : kGeneral) {
    if (pass.name == name) return &pass;
  }
  return nullptr;
}

}  // namespace refract::ir
