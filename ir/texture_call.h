#pragma once

#include "ir/builder.h"

namespace refract::ir {

/// A texture instruction's operands by name. Those that it lacks are null.
struct TextureCall {
  Value* texture = nullptr;
  Value* sampler = nullptr;
  /// Without the layer. f32s with a sampler; else i32s or u32s. A load with none reads under the pixel.
  Value* coords = nullptr;
  Value* layer = nullptr;    // The same scalar as `coords`. A float one rounds to nearest and clamps.
  Value* compare = nullptr;  // f32
  Value* level = nullptr;    // f32 with a sampler; else i32 or u32.
  Value* bias = nullptr;
  Value* ddx = nullptr;
  Value* ddy = nullptr;
  Value* offset = nullptr;  // i32s, not always constant. A load's is already added to `coords`.
  Value* min_level = nullptr;
  Value* sample = nullptr;  // i32 or u32
  Value* texel = nullptr;   // What to store.
  u32 component = 0;        // What to gather.

  /// Bit N of the instruction's immediate says that it has the Nth of these.
  static constexpr string_view kOperandNames[] = {"texture",   "sampler", "coords", "layer", "compare",
                                                  "level",     "bias",    "ddx",    "ddy",   "offset",
                                                  "min_level", "sample",  "texel"};
  static constexpr u32 kComponentShift = 16;

  static TextureCall of(const Inst* inst);
  Inst* add(Builder& builder, Op op, const Type* result) const;
  /// Makes these the operands of `inst`.
  void assign_to(Module& module, Inst* inst) const;
};

}  // namespace refract::ir
