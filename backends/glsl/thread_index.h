#pragma once

#include "ir/stage.h"

namespace refract::glsl {

/// An integer as a function of the thread's place along one axis:
/// `group * SV_GroupID + thread * SV_GroupThreadID + something from low to high`.
struct ThreadIndex {
  bool is_known = false;
  u32 axis = 0;
  i64 group = 0;
  i64 thread = 0;
  i64 low = 0;
  i64 high = 0;

  bool is_uniform() const { return group == 0 && thread == 0; }
  bool operator==(const ThreadIndex&) const = default;
};

/// Follows indices back to a compute shader's ids, through copies, calls, sums and constant factors.
class ThreadIndices {
 public:
  ThreadIndices(ir::Module& module, const ir::EntryPoint& entry)
      : module_(module), entry_(entry), known_(module.arena) {}

  /// Of one component of a scalar or vector.
  ThreadIndex of(ir::Value* value, u32 lane = 0);

 private:
  ThreadIndex of_inst(ir::Inst* inst, u32 lane);
  ThreadIndex of_parameter(const ir::Parameter* parameter, u32 lane);
  ThreadIndex of_input(const ir::Global* input, u32 lane) const;

  ir::Module& module_;
  const ir::EntryPoint& entry_;
  Map<Pair<const ir::Value*, u64>, ThreadIndex> known_;
  u32 depth_ = 0;
};

}  // namespace refract::glsl
