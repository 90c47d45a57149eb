#include "backends/wgsl/directives.h"

#include "backends/wgsl/legalize_waves.h"
#include "ir/stage.h"

namespace refract::wgsl {

using namespace ir;

namespace {

struct Needs {
  bool subgroups = false;
  bool clip_distances = false;
  bool dual_source_blending = false;
  bool primitive_index = false;
  bool divergent_derivatives = false;
  bool divergent_subgroups = false;
};

/// Finds the convergent operations that follow or are inside any branch. Direct3D allows those, and
/// WGSL does when asked.
class DivergenceSearch {
 public:
  DivergenceSearch(Arena& arena, Needs& needs) : needs_(needs), kinds_(arena) {}

  void search(const Function* function) {
    u8 kinds = 0;
    bool may_have_returned = false;
    for_each_inst(function->body, [&](Inst* inst) {
      may_have_returned |= inst->op == Op::Return;
      const u8 own = kinds_of(inst);
      kinds |= own;
      if (!own || (!may_have_returned && inst->block == function->body)) return;
      needs_.divergent_derivatives |= (own & kDerivative) != 0;
      needs_.divergent_subgroups |= (own & kSubgroup) != 0;
    });
    kinds_[function] = kinds;
    needs_.subgroups |= (kinds & kSubgroup) != 0;
  }

 private:
  enum : u8 { kDerivative = 1, kSubgroup = 2 };

  u8 kinds_of(const Inst* inst) {
    if (inst->op == Op::Call) return kinds_.get(inst->callee());
    if (inst->op == Op::Native && is_subgroup_function(*inst->native)) {
      // Some also want uniform operands, wherever they are.
      needs_.divergent_subgroups = true;
      return kSubgroup;
    }
    return (inst->effects() & (kConvergent | kWrites)) == kConvergent ? kDerivative : 0;
  }

  Needs& needs_;
  Map<const Function*, u8> kinds_;
};

void add_stage_variables(const EntryPoint& entry, Needs& needs) {
  for (const Global* input : entry.inputs) {
    const SystemValue value = input->variable->system_value;
    needs.subgroups |= value == SystemValue::WaveLaneIndex || value == SystemValue::WaveLaneCount;
    needs.primitive_index |= value == SystemValue::PrimitiveId;
  }
  for (const Global* output : entry.outputs) {
    needs.clip_distances |= output->variable->system_value == SystemValue::ClipDistance;
    needs.dual_source_blending |= output->variable->blend_index != kUnset;
  }
}

}  // namespace

List<string_view> print_directives(const backend::Inventory& inventory, Arena& arena, Text& out) {
  Needs needs;
  DivergenceSearch divergence(arena, needs);
  for (const Function* function : inventory.functions) divergence.search(function);
  for (const EntryPoint* entry : inventory.entries) add_stage_variables(*entry, needs);

  Vec<string_view> features(arena);
  const auto enable = [&](bool is_needed, string_view extension, string_view feature) {
    if (!is_needed) return;
    out << "enable " << extension << ";\n";
    features.push(feature);
  };
  enable(inventory.has(Scalar::F16), "f16", "shader-f16");
  enable(needs.subgroups, "subgroups", "subgroups");
  enable(needs.clip_distances, "clip_distances", "clip-distances");
  enable(needs.dual_source_blending, "dual_source_blending", "dual-source-blending");
  enable(needs.primitive_index, "primitive_index", "primitive-index");
  if (needs.divergent_derivatives) out << "diagnostic(off, derivative_uniformity);\n";
  if (needs.divergent_subgroups) out << "diagnostic(off, subgroup_uniformity);\n";
  return features.list();
}

}  // namespace refract::wgsl
