#include "ir/texture_queries.h"
#include "sema/conversions.h"
#include "sema/intrinsic_calls.h"
#include "sema/intrinsics.h"
#include "sema/method_table.h"

namespace refract::sema {

namespace {

constexpr Error<2> kNoSuchMethod{"no-such-method", "'{}' has no method '{}'"};
constexpr Error<1> kTakesNoType{"method-takes-no-type", "'{}' takes no template argument on this object"};
constexpr Error<1> kNotRawData{"not-raw-data", "'{}' cannot be kept in a byte-address buffer"};

bool is_unsigned(const Type* type) { return type->is_numeric() && ir::is_unsigned(lowered(type->scalar)); }

/// One call, held against one form of its method.
class MethodCall {
 public:
  MethodCall(Checker& checker, const Method& method, const Type* object, const Type* type_argument,
             List<Expr*> arguments)
      : checker_(checker),
        types_(checker.types),
        method_(method),
        object_(object),
        formals_(method, object),
        arguments_(arguments),
        payload_(payload_type(type_argument)) {}

  bool fits() const {
    if (arguments_.size() < formals_.required || arguments_.size() > formals_.count) return false;
    for (u32 i = 0; i < arguments_.count(); ++i) {
      const Type* given = arguments_[i]->type;
      const Type* wanted = type_of(formals_.roles[i], given);
      const bool is_out = is_output(formals_.roles[i]);
      if (conversion_cost(checker_, is_out ? wanted : given, is_out ? given : wanted) == kImpossible)
        return false;
    }
    return true;
  }

  Expr* check(Expr* object, Loc loc) const {
    if (method_.payload == Payload::Chosen && !is_raw_data(payload_))
      return checker_.fail(loc, kNotRawData, payload_);
    Expr* operands[Arguments::kMax + 1] = {object};
    bool writes = (ir::info(method_.op).effects & ir::kWrites) != 0 || object_->is(ObjectName::ConsumeBuffer);
    bool has_value = false;
    for (u32 i = 0; i < arguments_.count(); ++i) {
      const Argument role = formals_.roles[i];
      const Type* type = type_of(role, arguments_[i]->type);
      if (is_output(role) && !check_output(checker_, type, arguments_[i])) return checker_.invalid(loc);
      operands[i + 1] = is_output(role) ? arguments_[i] : convert(checker_, arguments_[i], type);
      writes |= is_output(role);
      has_value |= role == Argument::Value;
    }
    const List<Expr*> converted(operands, arguments_.size() + 1);
    if (Expr* unknown = first_unknown(converted)) return unknown;

    Expr* call = checker_.make(ExprKind::Method, has_value ? types_.void_type() : payload_, loc, converted);
    call->method = &method_;
    call->is_constant = false;
    call->has_side_effects |= writes;
    return call;
  }

  /// As in "'Load' takes (int3[, int2, out uint])".
  string_view describe() const {
    Text text(checker_.arena);
    text << '\'' << method_.name << "' takes (";
    for (u32 i = 0; i < formals_.count; ++i) {
      text << (i == formals_.required ? "[" : "") << (i > 0 ? ", " : "")
           << (is_output(formals_.roles[i]) ? "out " : "");
      text << checker_.spell(type_of(formals_.roles[i], types_.void_type()));
    }
    return (text << (formals_.count > formals_.required ? "])" : ")")).view();
  }

 private:
  static bool is_raw_data(const Type* type) {
    const Type* leaf = innermost(type);
    return !contains_object(type) && !leaf->is(TypeKind::Void) && !leaf->is(TypeKind::String);
  }

  const Type* payload_type(const Type* type_argument) const {
    // A raw buffer's methods take an address and then the value.
    const Type* value =
        formals_.roles[1] == Argument::Value && arguments_.size() > 1 ? arguments_[1]->type : nullptr;
    // A literal has a sign only where values are ordered.
    const bool is_ordered = method_.op == ir::Op::AtomicMin || method_.op == ir::Op::AtomicMax;
    const bool is_signed = value && !is_unsigned(value) && (is_ordered || !is_literal(value->scalar));
    switch (method_.payload) {
      case Payload::None: return types_.void_type();
      case Payload::Element: return object_->element;
      case Payload::FourOfElement: return types_.vector(object_->element->scalar, 4);
      case Payload::Float: return types_.scalar(Scalar::Float);
      case Payload::Float2: return types_.vector(Scalar::Float, 2);
      case Payload::Uint: return types_.scalar(Scalar::Uint);
      case Payload::Uint2: return types_.vector(Scalar::Uint, 2);
      case Payload::Uint3: return types_.vector(Scalar::Uint, 3);
      case Payload::Uint4: return types_.vector(Scalar::Uint, 4);
      case Payload::Integer: return types_.scalar(is_signed ? Scalar::Int : Scalar::Uint);
      case Payload::Integer64: return types_.scalar(is_signed ? Scalar::Int64 : Scalar::Uint64);
      case Payload::Chosen: break;
    }
    if (type_argument) return type_argument;
    if (!value) return types_.scalar(Scalar::Uint);
    if (!value->is_numeric() || !is_literal(value->scalar)) return value;
    return types_.with_scalar(value, is_float(value->scalar) ? Scalar::Float : Scalar::Uint);
  }

  const Type* sampler(string_view spelling) const {
    return types_.object(*builtin_object(spelling), nullptr, ir::Normalization::None, false);
  }

  /// Targets take indices of either sign, so an unsigned one is left as it is.
  const Type* indices(u32 width, const Type* given) const {
    return types_.scalar_or_vector(is_unsigned(given) ? Scalar::Uint : Scalar::Int, width);
  }

  const Type* type_of(Argument role, const Type* given) const {
    const ir::ResourceShape& shape = object_->shape;
    const u32 axes = ir::coordinate_count(shape);
    const u32 layers = shape.is_arrayed ? 1 : 0;
    switch (role) {
      case Argument::Sampler: return given->is(ObjectName::Sampler) ? given : sampler("SamplerState");
      case Argument::AnySampler: return given->is_sampler() ? given : sampler("SamplerState");
      case Argument::ComparisonSampler: return sampler("SamplerComparisonState");
      case Argument::Location: return types_.scalar_or_vector(Scalar::Float, axes + layers);
      case Argument::Direction:
      case Argument::Ddx:
      case Argument::Ddy: return types_.scalar_or_vector(Scalar::Float, axes);
      case Argument::Reference:
      case Argument::Level:
      case Argument::Bias:
      case Argument::MinLevel: return types_.scalar(Scalar::Float);
      case Argument::Offset: return types_.scalar_or_vector(Scalar::Int, axes);
      case Argument::Position: return indices(axes + layers + (ir::has_levels(shape) ? 1 : 0), given);
      case Argument::SampleIndex: return indices(1, given);
      case Argument::Value:  // An enumerator has already decayed to its integer.
        return payload_->is(TypeKind::Enum) ? types_.scalar(payload_->scalar) : payload_;
      case Argument::Original: return payload_;
      default: return types_.scalar(Scalar::Uint);
    }
  }

  Checker& checker_;
  Types& types_;
  const Method& method_;
  const Type* object_;
  Arguments formals_;
  List<Expr*> arguments_;
  const Type* payload_;
};

Expr* report_no_such_method(Checker& checker, const Type* object, Name name, Loc loc) {
  Suggestion suggestion(name.text());
  for (const Method& method : all_methods()) {
    if (method.is_member_of(object)) suggestion.consider(method.name);
  }
  Diagnostic& error = checker.report(loc, kNoSuchMethod, object, name);
  if (!suggestion.best().empty()) error.note({}, "did you mean '{}'?", suggestion.best());
  return checker.invalid(loc);
}

}  // namespace

string_view name_of(const Method& method) { return method.name; }

Expr* check_method(Checker& checker, Expr* object, Name name, const Type* type_argument, Loc loc,
                   List<Expr*> arguments) {
  const auto is_candidate = [&](const Method& method) {
    return name == method.name && method.is_member_of(object->type);
  };
  bool exists = false;
  for (const Method& method : all_methods()) {
    if (!is_candidate(method)) continue;
    if (type_argument && method.payload != Payload::Chosen) return checker.fail(loc, kTakesNoType, name);
    const MethodCall call(checker, method, object->type, type_argument, arguments);
    if (call.fits()) return call.check(object, loc);
    exists = true;
  }
  if (!exists) return report_no_such_method(checker, object->type, name, loc);

  Diagnostic& error = report_no_matching_form(checker, loc, name.text(), arguments);
  for (const Method& method : all_methods()) {
    if (is_candidate(method))
      error.note({}, "{}", MethodCall(checker, method, object->type, type_argument, {}).describe());
  }
  return checker.invalid(loc);
}

}  // namespace refract::sema
