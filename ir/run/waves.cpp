#include "ir/run/waves.h"

#include "ir/evaluate.h"
#include "ir/number.h"
#include "ir/passes/emulate_waves.h"

namespace refract::ir {
namespace {

class WaveThread {
 public:
  WaveThread(Inst* inst, const Wave& wave, u32 thread)
      : inst_(inst),
        wave_(wave),
        thread_(thread),
        lane_(thread % wave.size),
        result_(wave.cells(inst, thread)) {}

  void run(Op op) {
    switch (op) {
      case Op::WaveLaneIndex: return give(lane_);
      case Op::WaveLaneCount: return give(wave_.size);
      case Op::WaveIsFirstLane: return give(thread_ == wave_.threads[0] ? 1 : 0);
      case Op::WaveBallot: return give_mask([&](u32 other) { return value_of(other)->bits != 0; });
      case Op::WaveMatch: return give_mask([&](u32 other) { return matches(other); });
      case Op::WaveReadFirst: return read(wave_.threads[0] % wave_.size);
      case Op::WaveReadAt: return read(second_operand()->bits);
      case Op::QuadReadAt: return read((lane_ & ~3U) | (second_operand()->bits & 3));
      case Op::QuadSwapX: return read(lane_ ^ 1);
      case Op::QuadSwapY: return read(lane_ ^ 2);
      case Op::QuadSwapDiagonal: return read(lane_ ^ 3);
      default: return combine(op);
    }
  }

 private:
  const Cell* value_of(u32 thread) const { return wave_.cells(inst_->operand(0), thread); }
  const Cell* second_operand() const { return wave_.cells(inst_->operand(1), thread_); }
  void give(u64 bits) { *result_ = {bits, true}; }

  bool matches(u32 other) const {
    for (u32 i = 0; i < scalar_count(inst_->operand(0)->type); ++i) {
      if (value_of(other)[i].bits != value_of(thread_)[i].bits) return false;
    }
    return true;
  }

  void give_mask(Callback<bool(u32)> has) {
    for (u32 i = 0; i < 4; ++i) result_[i] = {0, true};
    for (const u32 other : wave_.threads) {
      if (has(other)) result_[other % wave_.size / 32].bits |= u64{1} << (other % wave_.size % 32);
    }
  }

  /// What an inactive lane holds is undefined. A wave of one lane is its own quad.
  void read(u64 lane) {
    if (wave_.size == 1) lane = 0;
    const auto source = static_cast<u32>(thread_ - lane_ + lane);
    const bool is_active = lane < wave_.size && contains(wave_.threads, source);
    for (u32 i = 0; i < inst_->type->count; ++i) result_[i] = is_active ? value_of(source)[i] : Cell{};
  }

  bool takes_part(Op op, u32 other) const {
    const u32 lane = other % wave_.size;
    if (op == Op::WaveMultiPrefix)
      return lane < lane_ && (second_operand()[lane / 32].bits >> (lane % 32) & 1) != 0;
    return (op != Op::WavePrefixSum && op != Op::WavePrefixProduct) || lane < lane_;
  }

  void combine(Op op) {
    const Op step = combiner_of(op, inst_);
    const Type* type = inst_->type->element ? inst_->type->element : inst_->type;
    const Scalar scalar = type->scalar;
    for (u32 i = 0; i < inst_->type->count; ++i) {
      Cell total{step == Op::Multiply ? convert_bits(Scalar::U32, scalar, 1)
                 : step == Op::And    ? all_ones(scalar)
                                      : 0,
                 true};
      bool is_first = true;
      for (const u32 other : wave_.threads) {
        if (!takes_part(op, other)) continue;
        const Cell term = value_of(other)[i];
        u64 next = term.bits;
        if (!is_first) compute(step, type, {{type, &total.bits}, {type, &term.bits}}, 0, &next);
        total = {next, total.is_set && term.is_set};
        is_first = false;
      }
      result_[i] = total;
    }
  }

  Inst* inst_;
  const Wave& wave_;
  u32 thread_;
  u32 lane_;
  Cell* result_;
};

}  // namespace

void run_wave_operation(Op op, Inst* inst, const Wave& wave) {
  for (const u32 thread : wave.threads) WaveThread(inst, wave, thread).run(op);
}

}  // namespace refract::ir
