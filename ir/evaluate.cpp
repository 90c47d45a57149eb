#include "ir/evaluate.h"

#include <bit>
#include <cmath>

#include "ir/number.h"
#include "ir/real_math.h"

namespace refract::ir {
namespace {

constexpr u64 kNoBit = UINT32_MAX;

/// A float of any size, which rounds after every step, as the shader's own arithmetic would.
struct Real {
  Scalar scalar;
  double value;

  Real rounded(double exact) const { return {scalar, decode_real(scalar, encode_real(scalar, exact))}; }
  u64 bits() const { return encode_real(scalar, value); }

  Real operator+(Real other) const { return rounded(value + other.value); }
  Real operator-(Real other) const { return rounded(value - other.value); }
  Real operator*(Real other) const { return rounded(value * other.value); }
  Real operator/(Real other) const { return rounded(value / other.value); }
};

Real real_at(const Numbers& numbers, u32 index) {
  return {numbers.type->scalar, decode_real(numbers.type->scalar, numbers.bits[index])};
}

template <typename T>
bool compare(Op op, T a, T b) {
  switch (op) {
    case Op::Equal: return a == b;
    case Op::NotEqual: return a != b;
    case Op::Less: return a < b;
    case Op::LessEqual: return a <= b;
    case Op::Greater: return a > b;
    default: return a >= b;
  }
}

// A NaN loses to any number, and minus zero is below zero.
double lesser(double a, double b) { return b < a || std::isnan(a) || (a == b && std::signbit(b)) ? b : a; }
double greater(double a, double b) { return -lesser(-a, -b); }
double saturate(double x) { return lesser(greater(x, 0), 1); }

double real_function(Op op, Real x, Real y, Real z) {
  const double a = x.value;
  const double b = y.value;
  switch (op) {
    case Op::Add: return a + b;
    case Op::Subtract: return a - b;
    case Op::Multiply:
    case Op::MatrixScale: return a * b;
    case Op::Divide: return a / b;
    case Op::Remainder: return std::fmod(a, b);
    case Op::Sign: return a > 0 ? 1 : a < 0 ? -1 : 0;
    case Op::Min: return lesser(a, b);
    case Op::Max: return greater(a, b);
    case Op::Clamp: return lesser(greater(a, b), z.value);
    case Op::Saturate: return saturate(a);
    case Op::Floor: return std::floor(a);
    case Op::Ceil: return std::ceil(a);
    case Op::Round: return std::nearbyint(a);
    case Op::Trunc: return std::trunc(a);
    case Op::Frac: return a - std::floor(a);
    case Op::Sqrt: return std::sqrt(a);
    case Op::Rsqrt: return 1 / std::sqrt(a);
    case Op::Exp: return real::exp(a);
    case Op::Exp2: return real::exp2(a);
    case Op::Log: return real::log(a);
    case Op::Log2: return real::log2(a);
    case Op::Pow: return real::pow(a, b);
    case Op::Sin: return real::sin(a);
    case Op::Cos: return real::cos(a);
    case Op::Tan: return real::sin(a) / real::cos(a);
    case Op::Asin: return real::atan2(a, std::sqrt((1 - a) * (1 + a)));
    case Op::Acos: return real::atan2(std::sqrt((1 - a) * (1 + a)), a);
    case Op::Atan: return real::atan2(a, 1);
    case Op::Atan2: return real::atan2(a, b);
    case Op::Sinh: return real::sinh(a);
    case Op::Cosh: return real::cosh(a);
    case Op::Tanh: return real::tanh(a);
    case Op::Degrees: return (x * x.rounded(180 / real::kPi)).value;
    case Op::Radians: return (x * x.rounded(real::kPi / 180)).value;
    case Op::Lerp: return (x + z * (y - x)).value;
    case Op::Step: return b < a ? 0 : 1;
    case Op::SmoothStep: {
      const Real t = x.rounded(saturate(((z - x) / (y - x)).value));
      return (t * t * (t.rounded(3) - (t + t))).value;
    }
    default:
      assert(op == Op::Fma);
      if (x.scalar != Scalar::F64) return (x * y + z).value;
      // musl's `fma` rounds the product first if it adds zero, which loses the sign of one that underflows.
      return z.value == 0 && a != 0 && b != 0 ? a * b : std::fma(a, b, z.value);
  }
}

u64 real_component(Op op, Scalar scalar, const u64 (&bits)[3]) {
  // Direct3D's elementary functions take a denormal float for zero.
  const bool flushes = scalar == Scalar::F32 && op >= Op::Sqrt && op <= Op::Radians;
  const auto operand = [&](u32 i) {
    const bool is_flushed = flushes && (bits[i] & 0x7F800000) == 0;
    return Real{scalar, decode_real(scalar, is_flushed ? bits[i] & sign_bit(scalar) : bits[i])};
  };
  const double a = operand(0).value;
  if (is_comparison(op)) return compare(op, a, operand(1).value) ? 1 : 0;
  switch (op) {
    case Op::Negate: return bits[0] ^ sign_bit(scalar);
    case Op::Abs: return bits[0] & ~sign_bit(scalar);
    case Op::IsNan: return std::isnan(a) ? 1 : 0;
    case Op::IsInf: return std::isinf(a) ? 1 : 0;
    case Op::F32ToF16: {
      const u64 nearest = encode_real(Scalar::F16, a);
      return std::abs(decode_real(Scalar::F16, nearest)) > std::abs(a) ? nearest - 1 : nearest;
    }
    default: return encode_real(scalar, real_function(op, operand(0), operand(1), operand(2)));
  }
}

/// Of integers and bools. The caller cuts the result to size.
u64 integer_component(Op op, Scalar scalar, const u64 (&bits)[3]) {
  const u64 a = bits[0];
  const u64 b = bits[1];
  // With the sign bit flipped, signed numbers order as unsigned ones do.
  const u64 bias = is_signed(scalar) ? sign_bit(scalar) : 0;
  const auto is_negative = [&](u64 x) { return (x & bias) != 0; };
  const auto magnitude = [&](u64 x) { return is_negative(x) ? (0 - x) & all_ones(scalar) : x; };
  const auto with_sign = [](u64 x, bool negative) { return negative ? 0 - x : x; };
  const u32 width = width_of(scalar);
  if (is_comparison(op)) return compare(op, a ^ bias, b ^ bias) ? 1 : 0;
  switch (op) {
    case Op::Negate: return 0 - a;
    case Op::Not: return ~a;
    case Op::Add: return a + b;
    case Op::Subtract: return a - b;
    case Op::Multiply: return a * b;
    case Op::Divide: return b == 0 ? ~u64{0} : with_sign(magnitude(a) / magnitude(b), is_negative(a ^ b));
    case Op::Remainder: return b == 0 ? ~u64{0} : with_sign(magnitude(a) % magnitude(b), is_negative(a));
    case Op::And: return a & b;
    case Op::Or: return a | b;
    case Op::Xor: return a ^ b;
    case Op::ShiftLeft: return a << (b % width);
    case Op::ShiftRight:
      return is_negative(a) ? static_cast<u64>(decode_integer(scalar, a) >> (b % width)) : a >> (b % width);
    case Op::Abs: return magnitude(a);
    case Op::Sign: return with_sign(a != 0 ? 1 : 0, is_negative(a));
    case Op::Min: return min(a ^ bias, b ^ bias) ^ bias;
    case Op::Max: return max(a ^ bias, b ^ bias) ^ bias;
    case Op::Clamp: return min(max(a ^ bias, b ^ bias), bits[2] ^ bias) ^ bias;
    case Op::CountBits: return static_cast<u64>(std::popcount(a));
    case Op::FirstBitLow: return a == 0 ? kNoBit : static_cast<u64>(std::countr_zero(a));
    case Op::FirstBitHigh:
      return static_cast<u64>(std::bit_width(is_negative(a) ? a ^ all_ones(scalar) : a)) - 1;
    case Op::ReverseBits: {
      u64 reversed = 0;
      for (u32 i = 0; i < width; ++i) reversed = reversed << 1 | (a >> i & 1);
      return reversed;
    }
    default: assert(op == Op::F16ToF32); return convert_bits(Scalar::F16, Scalar::F32, a & 0xFFFF);
  }
}

u64 component(Op op, Scalar scalar, Scalar result, const u64 (&bits)[3]) {
  if (op == Op::Select) return bits[0] ? bits[1] : bits[2];
  if (op == Op::Convert) return convert_bits(scalar, result, bits[0]);
  return (is_float(scalar) ? real_component(op, scalar, bits) : integer_component(op, scalar, bits)) &
         all_ones(result);
}

u64 dot(Scalar scalar, u32 count, const u64* a, const u64* b, u32 b_stride = 1) {
  u64 sum = 0;
  for (size_t i = 0; i < count; ++i) {
    const u64 product = component(Op::Multiply, scalar, scalar, {a[i], b[i * b_stride]});
    sum = i == 0 ? product : component(Op::Add, scalar, scalar, {sum, product});
  }
  return sum;
}

Real real_dot(const Numbers& a, const Numbers& b) {
  const Scalar scalar = a.type->scalar;
  return {scalar, decode_real(scalar, dot(scalar, a.type->count, a.bits, b.bits))};
}

Real length(const Numbers& vector) {
  const Real square = real_dot(vector, vector);
  return square.rounded(std::sqrt(square.value));
}

/// Of what is left from `row` down, without the columns that are `taken`.
Real determinant(const Numbers& matrix, u32 row, u32 taken) {
  const u32 size = matrix.type->count;
  Real sum{matrix.type->scalar, row == size ? 1.0 : 0.0};
  bool adds = true;
  for (u32 column = 0; column < size; ++column) {
    if (taken >> column & 1) continue;
    const Real term =
        real_at(matrix, row * size + column) * determinant(matrix, row + 1, taken | 1U << column);
    sum = adds ? sum + term : sum - term;
    adds = !adds;
  }
  return sum;
}

/// Component `i` of a function of whole float vectors.
Real geometry(Op op, List<Numbers> operands, u32 i) {
  const Numbers& a = operands[0];
  const Numbers& b = operands.back();
  const Real x = real_at(a, i);
  switch (op) {
    case Op::Length: return length(a);
    case Op::Normalize: return x / length(a);
    case Op::Determinant: return determinant(a, 0, 0);
    case Op::Distance: {
      u64 difference[4];
      compute(Op::Subtract, a.type, operands, 0, difference);
      return length({a.type, difference});
    }
    case Op::Cross:
      return real_at(a, (i + 1) % 3) * real_at(b, (i + 2) % 3) -
             real_at(a, (i + 2) % 3) * real_at(b, (i + 1) % 3);
    case Op::Reflect: return x - x.rounded(2) * real_dot(a, b) * real_at(b, i);
    case Op::FaceForward: return real_dot(operands[1], b).value < 0 ? x : x.rounded(-x.value);
    default: {
      assert(op == Op::Refract);
      const Real one = x.rounded(1);
      const Real eta = real_at(b, 0);
      const Real cosine = real_dot(a, operands[1]);
      const Real k = one - eta * eta * (one - cosine * cosine);
      if (k.value < 0) return x.rounded(0);
      return eta * x - (eta * cosine + k.rounded(std::sqrt(k.value))) * real_at(operands[1], i);
    }
  }
}

u64 bitcast_component(const Numbers& from, Scalar to, u32 index) {
  const u32 from_size = size_of(from.type->scalar);
  u64 bits = 0;
  for (u32 byte = 0; byte < size_of(to); ++byte) {
    const u32 position = index * size_of(to) + byte;
    bits |= (from.bits[position / from_size] >> (position % from_size * 8) & 0xFF) << (byte * 8);
  }
  return bits;
}

u64 compute_component(Op op, const Type* type, List<Numbers> operands, u32 immediate, u32 i) {
  const Numbers& a = operands[0];
  const Scalar scalar = a.type->scalar;
  switch (op) {
    case Op::Swizzle: return a.bits[lane_of(immediate, i)];
    case Op::Bitcast: return bitcast_component(a, type->scalar, i);
    case Op::Transpose: return a.bits[i % a.type->count * type->count + i / a.type->count];
    case Op::Any: return contains(List<u64>(a.bits, a.type->count), u64{1}) ? 1 : 0;
    case Op::All: return contains(List<u64>(a.bits, a.type->count), u64{0}) ? 0 : 1;
    case Op::Dot: return dot(scalar, a.type->count, a.bits, operands[1].bits);
    case Op::MatrixMultiply: {
      const Numbers& b = operands[1];
      const u32 columns = scalar_count(b.type) / b.type->count;
      return dot(scalar, b.type->count, a.bits + size_t{i / columns} * b.type->count, b.bits + i % columns,
                 columns);
    }
    default: break;
  }
  if (op == Op::Determinant || op >= Op::Cross) return geometry(op, operands, i).bits();
  u64 bits[3] = {};
  for (u32 n = 0; n < operands.count(); ++n)
    bits[n] = operands[n].bits[operands[n].type->is(TypeKind::Scalar) ? 0 : i];
  return component(op, scalar, type->scalar, bits);
}

u64* flatten(const Constant* constant, u64* next) {
  for (const Constant* part : constant->parts) next = flatten(part, next);
  if (!constant->parts.empty()) return next;
  for (u32 i = 0; i < scalar_count(constant->type); ++i) *next++ = constant->bits;
  return next;
}

Constant* unflatten(Module& module, const Type* type, const u64* bits) {
  if (type->is(TypeKind::Scalar)) return module.from_bits(type, *bits);
  Constant* parts[4];
  for (size_t i = 0; i < type->count; ++i)
    parts[i] = unflatten(module, type->element, bits + i * type->element->count);
  return module.composite(type, List<Constant*>(parts, type->count));
}

Constant* construct(Module& module, const Type* type, List<Constant*> parts) {
  if (!type->is_scalar_or_vector()) return module.composite(type, parts);
  if (parts.count() == 1 && parts[0]->type == type) return parts[0];
  Constant* components[4];
  for (u32 count = 0; count < type->count;) {  // Goes round again only to repeat a lone scalar.
    for (Constant* part : parts) {
      for (u32 i = 0; i < part->type->count; ++i) components[count++] = module.part(part, i);
    }
  }
  return module.composite(type, List<Constant*>(components, type->count));
}

}  // namespace

Block* chosen_block(const Inst* branch, u64 selector) {
  if (branch->op == Op::If) return branch->blocks[selector ? 0 : 1];
  Block* fallback = nullptr;
  for (Block* block : branch->blocks) {
    if (block->is_default) fallback = block;
    for (const Constant* label : block->labels) {
      if (label->bits == selector) return block;
    }
  }
  return fallback;
}

void compute(Op op, const Type* type, List<Numbers> operands, u32 immediate, u64* result) {
  assert(op >= Op::Swizzle && op <= Op::FaceForward);
  for (u32 i = 0; i < scalar_count(type); ++i)
    result[i] = compute_component(op, type, operands, immediate, i);
}

Constant* evaluate(Module& module, Op op, const Type* type, List<Constant*> operands, u32 immediate) {
  switch (op) {
    case Op::Let: return operands[0];
    case Op::Construct: return construct(module, type, operands);
    case Op::Extract: return module.part(operands[0], immediate);
    case Op::Index: {
      const u64 index = operands[1]->bits;
      return index < operands[0]->type->count ? module.part(operands[0], static_cast<u32>(index))
                                              : module.zero(type);
    }
    default: break;
  }
  if (op > Op::FaceForward) return nullptr;
  u64 bits[4][kMaxScalars];
  Numbers numbers[3];
  for (u32 i = 0; i < operands.count(); ++i) {
    flatten(operands[i], bits[i]);
    numbers[i] = {operands[i]->type, bits[i]};
  }
  compute(op, type, List<Numbers>(numbers, operands.size()), immediate, bits[3]);
  return unflatten(module, type, bits[3]);
}

}  // namespace refract::ir
