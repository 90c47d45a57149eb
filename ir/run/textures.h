#pragma once

#include "ir/run/texels.h"

namespace refract::ir {

/// Texels are tightly packed, level by level, with samples innermost.
struct Texture {
  const TexelFormat* format = nullptr;
  u32 size[3] = {1, 1, 1};  // The last is the depth, or the layers, of which a cube has six.
  u32 levels = 1;
  u32 samples = 1;
  bool is_volume = false;
  std::span<u8> bytes;

  u32 extent(u32 axis, u32 level) const {
    return axis == 2 && !is_volume ? size[2] : max(size[axis] >> level, 1U);
  }
  /// How many texels the levels before this one have.
  u64 start_of(u32 level) const;
};

struct Sampler {
  enum Filter : u8 { kMagnified, kMinified, kBetweenLevels };
  enum Address : u8 { kClamp, kRepeat, kMirror };
  /// A comparison is the set of outcomes that pass it.
  enum Outcome : u8 { kLess = 1, kEqual = 2, kGreater = 4 };

  u8 is_linear[3] = {};  // By `Filter`.
  u8 address[3] = {};    // By axis.
  u8 comparison = 0;
};

/// One thread's execution of a texture instruction.
struct TextureAccess {
  const Texture& texture;
  const Sampler& sampler;
  Callback<Cell*(Value*)> cells;

  /// The bytes of the texel that a load, store or atomic names. Empty if it is out of range.
  std::span<u8> texel(const Inst* inst) const;
  /// Gives `inst`, which is a query or has a sampler, its result. `emulate_derivatives` must have given it
  /// gradients if it needs them.
  void look_up(Inst* inst) const;
};

}  // namespace refract::ir
