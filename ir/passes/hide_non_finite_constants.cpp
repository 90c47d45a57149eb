#include "ir/passes/hide_non_finite_constants.h"

#include "ir/helper_functions.h"
#include "ir/number.h"
#include "ir/stage.h"

namespace refract::ir {
namespace {

constexpr Error<1> kNonFiniteOverride{"non-finite-override",
                                      "the default of '{}' is not finite, which this target cannot state"};

class Hider {
 public:
  explicit Hider(Module& module) : module_(module), helpers_(module), is_known_finite_(module.arena) {}

  bool is_finite(const Constant* value) {
    if (value->type->is(TypeKind::Scalar)) return !is_float(value->type->scalar) || value->real() * 0 == 0;
    const bool is_large = value->parts.size() > 4;
    if (is_large && is_known_finite_.contains(value)) return true;
    for (const Constant* part : value->parts) {
      if (!is_finite(part)) return false;
    }
    if (is_large) is_known_finite_.add(value);
    return true;
  }

  Value* hidden(Builder& builder, Constant* value) {
    if (is_finite(value)) return value;
    if (!value->type->is(TypeKind::Scalar)) {
      return builder.construct_each(value->type, [&](u32 i) { return hidden(builder, value->parts[i]); });
    }
    const Scalar scalar = value->type->scalar;
    const u64 bits = scalar == Scalar::F32 ? value->bits : convert_bits(scalar, Scalar::F32, value->bits);
    const auto body = [](Builder& inner, List<Value*> parameters) {
      return inner.bitcast(parameters[0], Scalar::F32);
    };
    Value* single = helpers_.call(builder, "f32_with_bits", {"bits"},
                                  {builder.uint32(static_cast<u32>(bits))}, module_.types.float32(), body);
    return builder.convert(single, scalar);
  }

 private:
  Module& module_;
  HelperFunctions helpers_;
  Set<const Constant*> is_known_finite_;
};

}  // namespace

void hide_non_finite_constants(Module& module) {
  if (!module.may_be_non_finite) return;
  Hider hider(module);
  for (Global* global : module.globals) {
    if (!global->initializer || hider.is_finite(global->initializer)) continue;
    if (global->space == Space::Override) {
      module.context.diagnostics.report(global->loc, kNonFiniteOverride, global->name);
      continue;
    }
    for (const EntryPoint* entry : module.entries) {
      Builder(module, entry->function->body->first).store(global, global->initializer);
    }
    global->initializer = nullptr;
  }
  for_each_inst(module, [&](Inst* inst) {
    for (Use& use : inst->operands) {
      auto* constant = use.value->as<Constant>();
      if (!constant || hider.is_finite(constant)) continue;
      Builder builder(module, inst);
      use.set(hider.hidden(builder, constant));
    }
  });
}

}  // namespace refract::ir
