#pragma once

#include "ir/stage.h"
#include "sema/lower.h"

namespace refract::sema {

/// Splits an entry point's parameters and result into stage variables, by their semantics.
class StageInterface {
 public:
  StageInterface(Lowerer& lowerer, ir::EntryPoint& entry) : lowerer_(lowerer), entry_(entry) {}

  /// Declares the inputs that make up `parameter`, and gives its value.
  ir::Value* read(const Declared& parameter);
  /// Declares the outputs that make up `declared`, and stores `value` to them. The result has no `parameter`
  /// name.
  void write(const Declared& declared, Name parameter, ir::Value* value);

 private:
  /// What a part inherits from the declarations around it. Counters are shared by all that take their numbers
  /// from one.
  struct Inherited {
    Name name;
    Loc loc;
    Name semantic;
    u32* semantic_index = nullptr;
    u32* location = nullptr;
    u32 blend_index = kUnset;
    string_view builtin;
    ast::Modifiers modifiers;
    bool is_row_major = false;
  };

  // These take a value to write, or null to read one.
  ir::Value* transfer(const Declared& declared, Inherited outer, ir::Value* output);
  ir::Value* transfer_parts(const Type* type, const Inherited& context, ir::Value* output);
  /// A matrix takes a semantic for each column, unless it is `row_major`.
  ir::Value* transfer_columns(const ir::Type* matrix, const Inherited& context, ir::Value* output);
  ir::Value* transfer_leaf(const ir::Type* type, const Inherited& context, ir::Value* output);

  bool classify(ir::StageVariable& variable, const Inherited& context, bool is_output);
  ir::Global* add_variable(const ir::StageVariable& variable, const ir::Type* type, const Inherited& context,
                           bool is_output);

  Lowerer& lowerer_;
  ir::EntryPoint& entry_;
  Name parameter_;
  Name structure_;
};

}  // namespace refract::sema
