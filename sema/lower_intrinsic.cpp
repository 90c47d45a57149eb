#include "sema/intrinsic_calls.h"
#include "sema/intrinsic_table.h"
#include "sema/intrinsics.h"

namespace refract::sema {

namespace {

using ir::Value;
using Role = Formal::Role;

constexpr Warning<> kPrintfIgnored{"printf-ignored", "no target has printf, so this prints nothing"};

/// Evaluates the arguments in order, and then computes the result and each output from them.
class IntrinsicLowering {
 public:
  IntrinsicLowering(Lowerer& lowerer, const Expr& call)
      : lowerer_(lowerer),
        call_(call),
        intrinsic_(*call.intrinsic),
        formals_(intrinsic_.signature.formals()) {}

  Value* run() {
    if (!evaluate_arguments()) return nullptr;
    ir::Builder& builder = lowerer_.builder;
    builder.loc = call_.loc;
    Value* result = nullptr;
    if (ir::is_atomic(intrinsic_.op)) {
      original_ = builder.add(intrinsic_.op, inputs_[1]->type, inputs());
    } else if (intrinsic_.signature.result.role != Role::Void) {
      result = compute(intrinsic_.signature.result, lower_type(lowerer_, call_.type), 0);
    } else if (input_count_ == formals_.size()) {
      compute_once(builder.types.void_type(), inputs(), 0);
    }
    store_outputs();
    return result;
  }

 private:
  List<Value*> inputs() const { return {inputs_, input_count_}; }

  /// False if an atomic's destination has no address, which has then been reported.
  bool evaluate_arguments() {
    for (u32 i = 0; i < formals_.count(); ++i) {
      if (formals_[i].role == Role::In) {
        inputs_[input_count_++] = lower_value(lowerer_, call_.operand(i));
        continue;
      }
      places_[i] = lower_place(lowerer_, call_.operand(i));
      if (formals_[i].role != Role::AtomicTarget) continue;
      Value* address = address_of(lowerer_, places_[i]);
      if (!address) {
        report_unsupported(lowerer_, call_.operand(i).loc, "an atomic operation on this destination");
        return false;
      }
      inputs_[input_count_++] = address;
    }
    return true;
  }

  void store_outputs() {
    u32 output = 0;
    for (u32 i = 0; i < formals_.count(); ++i) {
      if (formals_[i].role != Role::Out) continue;
      const ir::Type* type = inputs_[0]->type;
      if (formals_[i].has_own_scalar)
        type = lowerer_.module.types.with_scalar(type, lowered(formals_[i].scalar));
      Value* value = original_ ? original_ : compute(formals_[i], type, ++output);
      store_output(lowerer_, call_.operand(i), places_[i], value);
    }
  }

  Value* compute(const Formal& formal, const ir::Type* type, u32 output) {
    if (formal.width != 0 || intrinsic_.shapes != Shapes::Any) return compute_once(type, inputs(), output);
    const ir::Type* row = type->is(ir::TypeKind::Matrix) ? type->element : type;
    return by_rows(lowerer_, type, inputs(),
                   [&](List<Value*> rows) { return compute_once(row, rows, output); });
  }

  Value* compute_once(const ir::Type* type, List<Value*> operands, u32 output) {
    if (intrinsic_.expand) return intrinsic_.expand({lowerer_.builder, intrinsic_, operands, type, output});
    return lowerer_.builder.emit(intrinsic_.op, type, operands, intrinsic_.detail);
  }

  Lowerer& lowerer_;
  const Expr& call_;
  const Intrinsic& intrinsic_;
  List<Formal> formals_;
  Value* inputs_[Signature::kMaxParameters] = {};
  size_t input_count_ = 0;
  const Place* places_[Signature::kMaxParameters] = {};
  Value* original_ = nullptr;  // What an atomic found.
};

}  // namespace

Value* lower_intrinsic(Lowerer& lowerer, const Expr& call) {
  if (call.intrinsic->name != "printf") return IntrinsicLowering(lowerer, call).run();
  lowerer.diagnostics.report(call.loc, kPrintfIgnored);
  for (u32 i = 0; i < call.operands.size(); ++i) lower_value(lowerer, call.operand(i));
  return nullptr;
}

}  // namespace refract::sema
