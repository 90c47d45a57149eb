#pragma once

#include "backends/common/printer.h"

namespace refract::backend {

/// Adds the statements that GLSL and MSL take from C.
class CPrinter : public Printer {
 protected:
  using Printer::Printer;
  ~CPrinter() = default;

  /// `type name`. A target whose array lengths follow the name overrides it.
  virtual void declarator(const ir::Type* declared, Name name);

  void local(const ir::Type* declared, Name name, bool is_mutable, ir::Value* initial) override;
  void loop(ir::Inst* inst, const LoopShape& shape) override;
  void switch_cases(ir::Inst* inst) override;

 private:
  void loop_with_latch_first(ir::Inst* inst, const LoopShape& shape);
};

}  // namespace refract::backend
