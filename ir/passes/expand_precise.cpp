#include "ir/passes/expand_precise.h"

#include "ir/helper_functions.h"
#include "ir/options.h"

namespace refract::ir {
namespace {

bool has_several_roundings(const Inst* inst) {
  if (inst->op < Op::Add || inst->op > Op::FaceForward) return false;
  const Scalar scalar = inst->type->scalar;
  if (scalar != Scalar::F32 && scalar != Scalar::F16) return false;
  switch (inst->op) {
    case Op::Add:
    case Op::Subtract: return inst->type->is(TypeKind::Matrix);
    case Op::MatrixMultiply:
    case Op::MatrixScale:
    case Op::Determinant:
    case Op::Lerp:
    case Op::SmoothStep:
    case Op::Fma: return true;
    default: return inst->op >= Op::Dot;
  }
}

class Expander {
 public:
  explicit Expander(Builder& builder) : b_(builder) { b_.is_precise = true; }

  Value* expand(Op op, const Type* type, List<Value*> operands) {
    Value* x = operands[0];
    Value* y = operands[operands.size() > 1 ? 1 : 0];
    Value* z = operands.back();
    const auto number = [&](i64 value) { return b_.module.integer(b_.types.scalar(type->scalar), value); };
    switch (op) {
      case Op::MatrixMultiply: return product(type, x, y);
      case Op::Determinant: return determinant(x, 0, 0);
      case Op::Lerp: return plus(x, times(z, minus(y, x)));
      case Op::Fma: return plus(times(x, y), z);
      case Op::SmoothStep: {
        Value* from_start = minus(z, x);
        Value* t = b_.apply(Op::Saturate, {b_.apply(Op::Divide, {from_start, minus(y, x)})});
        Value* square = times(t, t);
        return times(square, minus(number(3), plus(t, t)));
      }
      case Op::Dot: return dot(x, y);
      case Op::Cross: {
        Value* forward = turned_product(x, y);
        return minus(forward, turned_product(y, x));
      }
      case Op::Length: return length(x);
      case Op::Distance: return length(minus(x, y));
      case Op::Normalize: return b_.apply(Op::Divide, {x, length(x)});
      case Op::Reflect: return minus(x, times(times(number(2), dot(x, y)), y));
      case Op::Refract: {
        Value* cosine = dot(x, y);
        Value* sine_squared = minus(number(1), times(cosine, cosine));
        Value* k = minus(number(1), times(times(z, z), sine_squared));
        Value* root = b_.apply(Op::Sqrt, {k});
        Value* bend = times(plus(times(z, cosine), root), y);
        Value* bent = minus(times(z, x), bend);
        return b_.select(b_.apply(Op::Less, {k, number(0)}), b_.module.zero(type), bent);
      }
      case Op::FaceForward: {
        Value* faces = b_.apply(Op::Less, {dot(y, z), number(0)});
        return b_.select(faces, x, b_.apply(Op::Negate, {x}));
      }
      default:
        return b_.construct_each(type, [&](u32 i) {
          Value* row = b_.extract(x, i);
          return op == Op::MatrixScale ? times(row, y) : b_.apply(op, {row, b_.extract(y, i)});
        });
    }
  }

 private:
  Value* plus(Value* x, Value* y) { return b_.apply(Op::Add, {x, y}); }
  Value* minus(Value* x, Value* y) { return b_.apply(Op::Subtract, {x, y}); }
  Value* times(Value* x, Value* y) { return b_.apply(Op::Multiply, {x, y}); }
  Value* length(Value* x) { return b_.apply(Op::Sqrt, {dot(x, x)}); }

  Value* turned_product(Value* x, Value* y) {
    return b_.apply(Op::Multiply, {b_.swizzle(x, {1, 2, 0}), b_.swizzle(y, {2, 0, 1})});
  }

  /// `parts` is a vector, or a matrix whose rows are summed.
  Value* dot(Value* weights, Value* parts) {
    Value* total = nullptr;
    for (u32 i = 0; i < weights->type->count; ++i) {
      Value* term = b_.apply(Op::Multiply, {b_.extract(weights, i), b_.extract(parts, i)});
      total = total ? plus(total, term) : term;
    }
    return total;
  }

  Value* product(const Type* type, Value* left, Value* right) {
    if (left->type->is(TypeKind::Vector)) return dot(left, right);
    return b_.construct_each(type, [&](u32 row) { return dot(b_.extract(left, row), right); });
  }

  /// Of what is left from `row` down, without the columns that are `taken`.
  Value* determinant(Value* matrix, u32 row, u32 taken) {
    Value* total = nullptr;
    bool adds = true;
    for (u32 column = 0; column < matrix->type->count; ++column) {
      if (taken >> column & 1) continue;
      Value* term = b_.extract(b_.extract(matrix, row), column);
      if (row + 1 < matrix->type->count)
        term = times(term, determinant(matrix, row + 1, taken | 1U << column));
      total = total ? b_.apply(adds ? Op::Add : Op::Subtract, {total, term}) : term;
      adds = !adds;
    }
    return total;
  }

  Builder& b_;
};

}  // namespace

void expand_precise(Module& module) {
  if (!module.may_be_precise && !module.options.is_ieee_strict) return;
  Vec<Inst*> found(module.arena);
  for_each_inst(module, [&](Inst* inst) {
    if ((inst->is_precise || module.options.is_ieee_strict) && has_several_roundings(inst)) found.push(inst);
  });
  // A product's function depends on the types of both sides.
  Map<const Type*, HelperFunctions*> by_last_operand(module.arena);
  for (Inst* inst : found) {
    constexpr string_view kNames[] = {"a", "b", "c"};
    Value* operands[3];
    const size_t count = inst->operands.size();
    for (u32 i = 0; i < count; ++i) operands[i] = inst->operand(i);
    HelperFunctions*& helpers = by_last_operand[operands[count - 1]->type];
    if (!helpers) helpers = module.arena.make<HelperFunctions>(module);
    Builder builder(module, inst);
    inst->replace_with(helpers->call(builder, format(module.arena, "precise_{}", info(inst->op).text),
                                     {kNames, count}, {operands, count}, inst->type,
                                     [&](Builder& body, List<Value*> parameters) {
                                       return Expander(body).expand(inst->op, inst->type, parameters);
                                     }));
  }
}

}  // namespace refract::ir
