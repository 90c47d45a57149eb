#pragma once

#include <optional>

#include "support/base.h"

namespace refract::ir {

/// What an operation does beside giving a value, which decides what may move past it.
enum Effect : u8 {
  kPure = 0,
  kReads = 1,
  kWrites = 2,
  kConvergent = 4,  // Depends on which neighbouring threads run it, so it never moves into a branch.
  kControl = 8,
  kTerminator = 16,
};

enum class Op : u8 {
#define OP(name, text, effects) name,
#include "ir/ops.def"
#undef OP
};

struct OpInfo {
  const char* text;
  u8 effects;
};

const OpInfo& info(Op op);
/// By its text form.
std::optional<Op> find_op(string_view text);

constexpr bool is_comparison(Op op) { return op >= Op::Equal && op <= Op::GreaterEqual; }
constexpr bool is_atomic(Op op) { return op >= Op::AtomicAdd && op <= Op::AtomicStore; }
constexpr bool is_texture(Op op) { return op >= Op::Sample && op <= Op::TextureLodUnclamped; }
constexpr bool is_derivative(Op op) { return op >= Op::Ddx && op <= Op::Fwidth; }
constexpr bool is_wave(Op op) { return op >= Op::WaveLaneIndex && op <= Op::QuadSwapDiagonal; }
constexpr bool is_terminator(Op op) { return op >= Op::Yield; }

enum BarrierFlag : u8 {
  kGroupMemory = 1,
  kDeviceMemory = 2,
  kGroupSync = 4,
  kIsObservable = 8,  // Of one that does not synchronize: a pass has found that it cannot be dropped.
};

/// A swizzle's lanes take two bits each, the first lowest. The vector's type gives their number.
constexpr u32 lane_of(u32 lanes, u32 position) { return lanes >> (2 * position) & 3U; }
constexpr u32 pack_lanes(List<u32> lanes) {
  u32 packed = 0;
  for (u32 i = 0; i < lanes.count(); ++i) packed |= lanes[i] << (2 * i);
  return packed;
}

/// A function that only one target has. `spelling` is its name, or a pattern with `$0`, `$1`...
/// for the operands and `$T` for the result's type.
struct Native {
  string_view spelling;
  u8 effects = kPure;
  /// An operation that does the same with these operands, if there is one: the interpreter runs that.
  Op meaning = Op::Native;
  /// The spelling is never a function's name, even with no operand in it.
  bool is_whole = false;
};

}  // namespace refract::ir
