#pragma once

#include "sema/lowerer.h"

namespace refract {
class Sources;
}

/// The recursive core of lowering, beyond what intrinsics need of it.
namespace refract::sema {

// lower_places.cpp
const Place* pointer_place(Lowerer& lowerer, ir::Value* pointer);
const Place* value_place(Lowerer& lowerer, ir::Value* value);
const Place* field_place(Lowerer& lowerer, const Place* object, const Field& field);
/// Null unless it is plainly memory.
ir::Value* pointer_of(const Place* place);
/// Whether no other thread and no other function can see what `pointer` points to.
bool is_local(ir::Value* pointer);
/// `word` with a bit-field's bits replaced.
ir::Value* with_bits(Lowerer& lowerer, ir::Value* word, const Field& field, ir::Value* value);

// lower_expressions.cpp
/// Runs an assignment or an increment. Gives the place, and sets `result` to the expression's value.
const Place* lower_assignment(Lowerer& lowerer, const Expr& expr, ir::Value*& result);
/// Notes what `declared` says of a value that is stored in it.
void apply_precision(Lowerer& lowerer, const Declared& declared, ir::Value* value);
bool is_min_precision(const Type* type);

// lower_conversions.cpp
ir::Value* lower_literal(Lowerer& lowerer, const Expr& literal, const Type* to);
ir::Value* lower_assembly(Lowerer& lowerer, const Expr& expr);

// lower_functions.cpp
/// Declares it, and leaves its body for `lower_pending`. A `rooted` method works on shared memory in place.
ir::Function* function_for(Lowerer& lowerer, const Function& function, bool is_rooted = false);
void lower_pending(Lowerer& lowerer);
ir::Value* lower_call(Lowerer& lowerer, const Expr& call);
void report_recursion(Lowerer& lowerer);

// lower_linkage.cpp
/// Gives a function that has no body a stand-in, and says who must supply the real one.
void lower_prototype(Lowerer& lowerer, const Function& function, ir::Function* lowered);
void link_to_host(Lowerer& lowerer, const Variable& variable, ir::Global* global);
void lower_exports(Lowerer& lowerer);

// lower_statements.cpp
void lower_statement(Lowerer& lowerer, const Stmt& statement);

// lower_statics.cpp
/// Of a static, `groupshared` or specialization constant, or of any compile-time constant.
Slot global_slot(Lowerer& lowerer, const Variable& variable);
void lower_local_static(Lowerer& lowerer, const Variable& variable);
/// Lowers the statics that are initialized for their side effects, used or not.
void lower_effectful_statics(Lowerer& lowerer);
/// Makes an entry point begin by initializing the statics that it reaches.
void initialize_statics(Lowerer& lowerer, ir::Function* entry);

// lower_uniforms.cpp
void declare_binding(Lowerer& lowerer, const Binding& binding);
const Place* uniform_place(Lowerer& lowerer, const Variable& variable);

// lower_types.cpp
/// A field's type or, for a bit-field, its word's.
const Type* storage_type(Lowerer& lowerer, const Field& field);
ir::Member member_for(const Declared& declared, const ir::Type* type);

// precise.cpp
/// Marks as precise all that goes into the values of `precise` variables.
void propagate_precision(Lowerer& lowerer);

// library.cpp
ir::Library* make_library(Sources& sources, ir::Module& module);

}  // namespace refract::sema
