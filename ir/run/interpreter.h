#pragma once

#include "ir/resource.h"
#include "ir/run/textures.h"

/// Runs a module on the CPU, before or after any pass. The threads of a workgroup go in step, one
/// instruction at a time, so barriers need no scheduler and every run gives the same result.
namespace refract::ir {

/// What the shader runs against.
class Host {
 public:
  /// The bytes of one buffer or counter. `element` is flattened, and zero outside an array.
  /// A target's own variable `is_lowered`: it takes whole words, and may be for an element that is never
  /// used.
  virtual std::span<u8> bytes(const Resource& resource, u32 element, ResourceRole role, bool is_lowered) = 0;

  /// Each is null after an error.
  virtual const Texture* texture(const Resource& resource, u32 element) = 0;
  virtual const Sampler* sampler(const Resource& resource, u32 element) = 0;

  /// `thread` is the dispatch thread's id, and `target` is as HLSL spells it: `lights[2].color`.
  virtual void trace(Loc loc, List<u32> thread, string_view target, const Type* type, const Cell* value) = 0;

 protected:
  ~Host() = default;
};

struct Dispatch {
  u32 groups[3] = {1, 1, 1};
  u32 wave_size = 32;
  /// Of instructions, in all threads together.
  u64 step_limit = 1'000'000'000;
  bool is_traced = false;
  TargetPacking packing;
};

/// Runs a compute entry point, or any other function in one thread. Each of `arguments` is the cells
/// of one parameter, or of what it points to. Gives the cells of the function's result.
///
/// An access out of range and a use of an uninitialized value are warnings. What it cannot run,
/// such as a target's own function, is an error. Derivatives need `emulate_derivatives` first.
const Cell* interpret(Module& module, Function* function, List<Cell*> arguments, const Dispatch& dispatch,
                      Host& host);

}  // namespace refract::ir
