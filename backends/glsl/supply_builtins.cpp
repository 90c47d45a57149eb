#include "backends/glsl/supply_builtins.h"

#include "backends/glsl/program.h"
#include "ir/library/glsl_bits.hlsl.h"
#include "ir/library/glsl_half.hlsl.h"
#include "ir/passes/truncate_to_half.h"

namespace refract::glsl {
namespace {

using namespace ir;

/// The library's functions take scalars, and are named as their operations are.
Value* call_for_each(Builder& builder, const LibrarySource& source, Op op, const Type* result,
                     Value* operand) {
  return builder.construct_each(result, [&](u32 i) {
    return call_library(builder, source, info(op).text, {builder.extract(operand, i)});
  });
}

Value* emulate_bits(Builder& builder, const Inst* inst) {
  Value* operand = inst->operand(0);
  if (inst->op == Op::FirstBitHigh && is_signed(operand->type->scalar)) {
    operand = builder.apply(Op::Xor, {operand, builder.apply(Op::ShiftRight, {operand, builder.uint32(31)})});
  }
  operand = builder.convert(operand, Scalar::U32);
  return builder.convert(call_for_each(builder, kGlslBitsLibrary, inst->op, operand->type, operand),
                         inst->type->scalar);
}

/// GLSL ES gives the result of these less than full precision.
Value* narrow_native(Builder& builder, const Native& function, const Type* result, Value* operand) {
  Inst* call = builder.native(function, result, {operand});
  call->is_min_precision = true;
  return call;
}

Value* native_bits(Builder& builder, const Inst* inst) {
  Value* operand = inst->operand(0);
  if (inst->op == Op::ReverseBits)
    return builder.native({"bitfieldReverse", kPure, inst->op}, inst->type, {operand});
  const string_view name = inst->op == Op::CountBits     ? "bitCount"
                           : inst->op == Op::FirstBitLow ? "findLSB"
                                                         : "findMSB";
  return builder.convert(narrow_native(builder, {name, kPure, inst->op},
                                       builder.types.with_scalar(inst->type, Scalar::I32), operand),
                         Scalar::U32);
}

Value* native_packing(Builder& builder, const Inst* inst) {
  const Type* scalar = builder.types.scalar(inst->type->scalar);
  return builder.construct_each(inst->type, [&](u32 i) -> Value* {
    Value* part = builder.extract(inst->operand(0), i);
    if (inst->op == Op::F16ToF32)
      return narrow_native(builder, {"unpackHalf2x16($0).x", kPure, inst->op}, scalar, part);
    return builder.native({"packHalf2x16(vec2($0, 0.0))", kPure, inst->op}, scalar, {part});
  });
}

}  // namespace

void supply_builtins(Module& module) {
  const Version version = Program::of(module).version;
  for_each_inst(module, [&](Inst* inst) {
    if (inst->op < Op::CountBits || inst->op > Op::F16ToF32) return;
    Builder builder(module, inst);
    if (inst->op <= Op::ReverseBits) {
      inst->replace_with(has_compute(version) ? native_bits(builder, inst) : emulate_bits(builder, inst));
    } else if (version == Version::V330 && inst->op == Op::F32ToF16) {
      inst->replace_with(half_bits(builder, inst->operand(0)));
    } else if (version == Version::V330) {
      inst->replace_with(call_for_each(builder, kGlslHalfLibrary, inst->op, inst->type, inst->operand(0)));
    } else {
      inst->replace_with(native_packing(builder, inst));
    }
  });
}

}  // namespace refract::glsl
