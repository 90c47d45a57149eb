#pragma once

#include "ir/builder.h"

namespace refract::ir {

/// Copies instructions, without folding. An operand that was mapped or copied stands for its
/// replacement; any other stands for itself.
class Cloner {
 public:
  explicit Cloner(Module& module) : module_(module), replacements_(module.arena) {}

  void map(const Value* original, Value* replacement) { replacements_[original] = replacement; }
  Value* mapped(Value* original) const;

  /// With its blocks.
  Inst* clone(const Inst* inst, Builder::Position position);
  /// All that `block` holds, its terminator included.
  void clone(const Block* block, Builder::Position position);
  /// A new function of the module. It lacks the parameters that were mapped beforehand.
  Function* clone(const Function* function);

 private:
  Module& module_;
  Map<const Value*, Value*> replacements_;
};

}  // namespace refract::ir
