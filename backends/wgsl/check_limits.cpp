#include "backends/wgsl/check_limits.h"

#include "backends/common/inventory.h"

namespace refract::wgsl {

using namespace ir;

namespace {

/// Tint allows 127 levels, and counts a statement and its block apart.
constexpr u32 kMaxLevels = 124;
constexpr u32 kMaxParameters = 255;
constexpr u32 kMaxParts = 16383;
constexpr u32 kMaxArrayLength = 65535;
constexpr u32 kMaxListedElements = 32767;
constexpr u64 kMaxVariableBytes = u64{1} << 28;

constexpr Error<1> kWgslLimit{"wgsl-limit", "this goes past a limit of WGSL: {}"};

class LimitChecker {
 public:
  explicit LimitChecker(Module& module) : module_(module) {}

  void check(Block* block, u32 level) {
    for (Inst* inst = block->first; inst; inst = inst->next) {
      if (inst->op == Op::Var) check_variable(inst, inst->type->element);
      for (const Use& use : inst->operands) check_constant(inst, use.value->as<Constant>());
      if (inst->blocks.empty()) continue;
      if (inst->blocks.size() > kMaxParts) report(inst, "a switch has at most 16383 cases");
      const u32 inner = level + (inst->op == Op::If ? 2 : 3);
      if (inner > kMaxLevels)
        return report(inst, "statements are nested too deeply; move some into a function");
      for (Block* nested : inst->blocks) check(nested, inner);
    }
  }

  void check_variable(const Value* variable, const Type* type) {
    if (type->is_numeric()) return;
    if (rough_size(type) > kMaxVariableBytes) {
      report(variable, "only a buffer can hold more than 65535 elements in an array, or 256 MiB");
    }
  }

  void check_constant(const Value* user, const Constant* value) {
    if (value && value->parts.size() > kMaxListedElements) {
      report(user, "an array's initializer has at most 32767 elements; put the table in a buffer");
    }
  }

  void report(const Value* value, string_view limit) {
    module_.context.diagnostics.report(value->loc, kWgslLimit, limit);
  }

 private:
  /// Past the limit also if an array in it is too long.
  static u64 rough_size(const Type* type) {
    if (type->is(TypeKind::Array) && type->count > kMaxArrayLength) return kMaxVariableBytes + 1;
    if (!type->is(TypeKind::Struct)) {
      return type->element && !type->is(TypeKind::Scalar)
                 ? min(rough_size(type->element) * type->count, kMaxVariableBytes + 1)
                 : 4;
    }
    u64 size = 0;
    for (const Member& member : type->members) size += rough_size(member.type);
    return size;
  }

  Module& module_;
};

}  // namespace

void check_limits(Module& module) {
  LimitChecker checker(module);
  for (const Global* global : module.globals) {
    if (global->space != Space::Private && global->space != Space::Workgroup) continue;
    checker.check_variable(global, global->type->element);
    checker.check_constant(global, global->initializer);
  }
  for (const Type* type : module.types.all()) {
    if (type->members.size() <= kMaxParts) continue;
    if (contains(backend::Inventory::of(module, module.entries.list()).structs, type)) {
      module.context.diagnostics.report(type->members[kMaxParts].loc, kWgslLimit,
                                        "a struct has at most 16383 members");
    }
  }
  for (const Function* function : module.functions) {
    if (function->parameters.size() > kMaxParameters)
      checker.report(function, "a function has at most 255 parameters");
    checker.check(function->body, 1);
  }
}

}  // namespace refract::wgsl
