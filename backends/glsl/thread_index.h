#pragma once

#include "ir/builder.h"
#include "ir/stage.h"

namespace refract::glsl {

/// An integer as a function of the thread's place:
///
///   group * SV_GroupID[axis] + thread * SV_GroupThreadID[axis]
///       + rows * row_length * SV_DispatchThreadID.y + something from low to high
struct ThreadIndex {
  bool is_known = false;
  u32 axis = 0;
  i64 group = 0;
  i64 thread = 0;
  i64 low = 0;
  i64 high = 0;
  i64 rows = 0;
  ir::Value* row_length = nullptr;  // The same for every thread. Null stands for one.

  bool is_uniform() const { return group == 0 && thread == 0 && rows == 0; }
};

/// Follows indices back to a compute shader's ids, through copies, calls, sums and factors.
class ThreadIndices {
 public:
  ThreadIndices(ir::Module& module, const ir::EntryPoint& entry)
      : module_(module), entry_(entry), known_(module.arena) {}

  /// Of one component of a scalar or vector.
  ThreadIndex of(ir::Value* value, u32 lane = 0);

  /// How far apart the indices of neighbours along `axis` are; zero if that is not constant and positive.
  i64 stride_of(const ThreadIndex& index, u32 axis) const;

 private:
  ThreadIndex of_inst(ir::Inst* inst, u32 lane);
  ThreadIndex of_parameter(const ir::Parameter* parameter, u32 lane);
  ThreadIndex of_input(const ir::Global* input, u32 lane) const;
  ThreadIndex sum(ThreadIndex a, ThreadIndex b) const;
  ThreadIndex product(ir::Value* a, ir::Value* b, u32 lane);
  ThreadIndex as_rows(const ThreadIndex& index) const;

  ir::Module& module_;
  const ir::EntryPoint& entry_;
  Map<Pair<const ir::Value*, u64>, ThreadIndex> known_;
  u32 depth_ = 0;
};

bool have_same_rows(const ThreadIndex& a, const ThreadIndex& b);

/// Computes a `row_length` again, somewhere else.
ir::Value* recompute(ir::Builder& builder, ir::Value* row_length);

}  // namespace refract::glsl
