#include "ir/passes/pass_list.h"

#include "ir/passes/leave_ssa.h"

namespace refract::ir {
namespace {

#ifdef NDEBUG
constexpr bool kVerifies = false;
#else
constexpr bool kVerifies = true;
#endif

}  // namespace

bool run_passes(Module& module, List<Pass> passes) {
  if (module.context.diagnostics.has_errors()) return false;
  if (kVerifies && !verify(module, "before the passes")) return false;
  u32 properties = 0;
  for (const Pass& pass : passes) {
    if (!pass.accepts_phis) leave_ssa(module);
    if (module.observer) module.observer->before(pass, module);
    pass.run(module);
    if (module.context.diagnostics.has_errors()) return false;
    if (module.observer) module.observer->after(pass, module);
    properties |= pass.ensures;
    if (kVerifies && !verify(module, format(module.arena, "after {}", pass.name), properties)) return false;
  }
  return true;
}

}  // namespace refract::ir
