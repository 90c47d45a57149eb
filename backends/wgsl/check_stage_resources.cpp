#include "backends/wgsl/check_stage_resources.h"

#include "ir/resource.h"
#include "ir/stage.h"
#include "ir/stage_reach.h"

namespace refract::wgsl {

using namespace ir;

namespace {

constexpr Error<1> kVertexWrite{
    "vertex-write", "a WGSL vertex shader cannot write to '{}'; do that in a compute or pixel shader"};
constexpr Error<1> kVertexReadsWritten{
    "vertex-write",
    "a WGSL vertex shader cannot read '{}' in a module that writes it; compile the stages apart"};

/// The resource that the instruction works on, directly or through a pointer; or null.
const Global* resource_of(const Inst* inst) {
  if (inst->operands.empty() || inst->op == Op::Call) return nullptr;
  Value* target = root_of(inst->operand(0));
  if (const auto* view = target->as<Inst>();
      view && view->op != Op::Var && view->type->is(TypeKind::Pointer)) {
    target = view->operand(0);
  }
  const auto* global = target->as<Global>();
  return global && global->resource ? global : nullptr;
}

bool writes(const Inst* inst) { return (inst->effects() & kWrites) != 0; }

void check_vertex_shader(Module& module, const EntryPoint& entry, const Set<const Global*>& written) {
  const Inst* first_conflict = nullptr;
  Set<const Global*> reported(module.arena);
  for_each_reached_inst(module, entry, [&](Inst* inst) {
    const Global* global = resource_of(inst);
    if (!global || !global->type->shape.is_writable) return;
    global->resource->is_bound_read_only = true;
    if (!first_conflict && written.contains(global)) first_conflict = inst;
    if (writes(inst) && reported.add(global)) {
      module.context.diagnostics.report(inst->loc, kVertexWrite, global->resource->name);
    }
  });
  if (first_conflict && reported.size() == 0) {
    module.context.diagnostics.report(first_conflict->loc, kVertexReadsWritten,
                                      resource_of(first_conflict)->resource->name);
  }
}

}  // namespace

void check_stage_resources(Module& module) {
  bool has_writable = false;
  for (const Global* global : module.globals)
    has_writable |= global->resource && global->is_used() && global->type->shape.is_writable;
  for (const EntryPoint* entry : module.entries) {
    if (entry->stage != Stage::Vertex || !has_writable) continue;
    Set<const Global*> written(module.arena);
    for_each_inst(module, [&](Inst* inst) {
      if (writes(inst) && resource_of(inst)) written.add(resource_of(inst));
    });
    check_vertex_shader(module, *entry, written);
  }
}

}  // namespace refract::wgsl
