#include "backends/glsl/check_limits.h"

#include "backends/common/inventory.h"
#include "backends/glsl/binding_numbers.h"
#include "backends/glsl/program.h"
#include "ir/passes/stored_form.h"

namespace refract::glsl {
namespace {

using namespace ir;

// WebGL's specification sets only the depth of structs. These are ANGLE's, which every browser uses.
constexpr u32 kMaxMembers = 16383;
constexpr u32 kMaxParameters = 255;
constexpr u32 kMaxCallDepth = 256;
constexpr u32 kMaxVariableBytes = 65535;

/// The most that glslang, the reference compiler, takes.
constexpr u32 kMaxBinding = 65534;

void check_bindings(const Program& program) {
  const BindingNumbers bindings(program.module);
  for (const Global* global : program.module.globals) {
    const Resource* resource = global->resource;
    if (resource && global->is_used() && !global->type->is(TypeKind::Sampler) &&
        bindings.of(*resource) > kMaxBinding) {
      program.refuse(global->loc, "bindings past 65534");
    }
  }
}

class LimitChecker {
 public:
  explicit LimitChecker(const Program& program) : program_(program), module_(program.module) {}

  void check_struct(const Type* structure) {
    for (const Member& member : structure->members) {
      require(depths_.of(member.type) != kMaxWebGlStructDepth, member.loc,
              "structs or arrays of arrays that nest more than 4 deep");
    }
    if (structure->count > kMaxMembers)
      require(false, structure->members[kMaxMembers].loc, "structs of more than 16383 members");
  }

  void check_variable(const Value* variable, const Type* type) {
    if (type->is_numeric()) return;
    require(layouts_.of(type, Packing::Tight)->size <= kMaxVariableBytes, variable->loc,
            "variables or constants of 64 KiB or more");
  }

  /// Its callees come first.
  void check_function(const Function* function) {
    require(function->parameters.size() <= kMaxParameters, function->loc,
            "functions of more than 255 parameters");
    u32 depth = 1;
    for_each_inst(function->body, [&](const Inst* inst) {
      if (inst->op == Op::Var) check_variable(inst, inst->type->element);
      if (inst->op == Op::Call) depth = max(depth, call_depths_.get(inst->callee()) + 1);
    });
    call_depths_[function] = depth;
    require(depth != kMaxCallDepth + 1, function->loc, "calls more than 256 deep");
  }

 private:
  void require(bool holds, Loc loc, string_view what) const {
    if (!holds) program_.refuse(loc ? loc : program_.entry.function->loc, what, Version::Es310);
  }

  const Program& program_;
  Module& module_;
  StructDepths depths_{module_.arena};
  Layouts layouts_{module_.arena, module_.types};
  Map<const Function*, u32> call_depths_{module_.arena};
};

}  // namespace

void check_limits(Module& module) {
  const Program& program = Program::of(module);
  if (has_compute(program.version)) check_bindings(program);
  if (program.version != Version::Es300) return;
  const auto inventory = backend::Inventory::of(module, module.entries.list());
  LimitChecker checker(program);
  for (const Type* structure : inventory.structs) checker.check_struct(structure);
  for (const Constant* constant : inventory.constants) checker.check_variable(constant, constant->type);
  for (const Global* global : inventory.globals) {
    if (global->space == Space::Private) checker.check_variable(global, global->type->element);
  }
  for (const Function* function : inventory.functions) checker.check_function(function);
}

}  // namespace refract::glsl
