#include "ir/passes/optimize.h"

#include "ir/options.h"
#include "ir/passes/emulate_double.h"
#include "ir/passes/emulate_int16.h"
#include "ir/passes/emulate_int64.h"
#include "ir/passes/forward_stores.h"
#include "ir/passes/inline_calls.h"
#include "ir/passes/merge_common_values.h"
#include "ir/passes/promote_variables.h"
#include "ir/passes/remove_empty_structs.h"
#include "ir/passes/simplify.h"

namespace refract::ir {
namespace {

constexpr Pass kOptimization[] = {
    // Sizes are judged once functions are tidy.
    kPromoteVariables,
    kSimplify,
    kInlineCalls,
    // Constants flow through copies and locals, and decide branches.
    kPromoteVariables,
    kMergeCommonValues,
    kForwardStores,
    kSimplify,
    // Fewer branches leave more known.
    kForwardStores,
    kMergeCommonValues,
    kSimplify,
};

constexpr Pass kGeneral[] = {kSimplify,      kPromoteVariables,  kInlineCalls,
                             kForwardStores, kMergeCommonValues, kRemoveEmptyStructs,
                             kEmulateDouble, kEmulateInt64,      kEmulateInt16};

}  // namespace

List<Pass> optimization_passes(const Options& options) {
  return options.optimization >= 2 ? List<Pass>(kOptimization) : List<Pass>();
}

bool optimize(Module& module) { return run_passes(module, optimization_passes(module.options)); }

List<Pass> general_passes() { return kGeneral; }

}  // namespace refract::ir
