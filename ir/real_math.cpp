#include "ir/real_math.h"

#include <cmath>

namespace refract::ir::real {
namespace {

constexpr double kLn2 = 0.6931471805599453;

/// The sum over n of `square^n / (2n + first)!`, with `first` 0 or 1: the series of sine, cosine and their
/// kin.
double factorial_series(double square, int first) {
  double sum = 1;
  for (int n = 24 + first; n > 1; n -= 2) sum = 1 + sum * square / (n * (n - 1));
  return sum;
}

/// The sum over n of `square^n / (2n + 1)`: the series of atanh and atan.
double odd_series(double square) {
  double sum = 0;
  for (int n = 45; n > 0; n -= 2) sum = sum * square + 1.0 / n;
  return sum;
}

/// The sine of `x` plus so many quarter turns.
double turned_sine(double x, int quarters) {
  if (!std::isfinite(x)) return NAN;
  // Direct3D promises nothing beyond 100 pi, so a rough reduction serves for huge angles.
  if (std::fabs(x) > 0x1p20) x = std::fmod(x, 2 * kPi);
  const double turns = std::nearbyint(x / (kPi / 2));
  // The first part of pi / 2 has 33 bits, so its product is exact.
  const double rest = turns == 0 ? x : x - turns * 0x1.921fb544p0 - turns * 0x1.0b4611a626331p-34;
  const int quadrant = (static_cast<int>(turns) + quarters) & 3;
  const double value =
      quadrant & 1 ? factorial_series(-rest * rest, 0) : rest * factorial_series(-rest * rest, 1);
  return quadrant & 2 ? -value : value;
}

/// For `x` from zero to one.
double atan(double x) {
  const double half = x / (1 + std::sqrt(1 + x * x));
  return 2 * half * odd_series(-half * half);
}

}  // namespace

double exp(double x) { return exp2(x / kLn2); }

double exp2(double x) {
  if (std::isnan(x)) return x;
  if (std::fabs(x) > 1100) return x > 0 ? INFINITY : 0;
  const double whole = std::nearbyint(x);
  const double rest = (x - whole) * kLn2;
  return std::ldexp(factorial_series(rest * rest, 0) + rest * factorial_series(rest * rest, 1),
                    static_cast<int>(whole));
}

double log(double x) { return log2(x) * kLn2; }

double log2(double x) {
  if (x == 0) return -INFINITY;
  if (x < 0 || !std::isfinite(x)) return x > 0 ? x : NAN;
  int exponent = 0;
  double fraction = std::frexp(x, &exponent);
  if (fraction < 0.7) {
    fraction *= 2;
    --exponent;
  }
  const double ratio = (fraction - 1) / (fraction + 1);
  return exponent + 2 * ratio * odd_series(ratio * ratio) / kLn2;
}

double pow(double base, double exponent) {
  if (exponent == 0.5) return std::sqrt(base);
  if (exponent != std::trunc(exponent) || std::fabs(exponent) > 1024) return exp2(exponent * log2(base));
  // Whole powers are exact where they can be, and take a negative base, as when DXC folds them.
  double power = 1;
  for (auto bits = static_cast<unsigned>(std::fabs(exponent)); bits != 0; bits >>= 1) {
    if (bits & 1) power *= base;
    base *= base;
  }
  return exponent < 0 ? 1 / power : power;
}

double sin(double x) { return turned_sine(x, 0); }
double cos(double x) { return turned_sine(x, 1); }

double atan2(double y, double x) {
  if (std::isnan(x) || std::isnan(y)) return NAN;
  const double rise = std::fabs(y);
  const double run = std::fabs(x);
  double angle = 0;
  if (rise == run) {
    angle = rise == 0 ? 0 : kPi / 4;
  } else {
    angle = rise < run ? atan(rise / run) : kPi / 2 - atan(run / rise);
  }
  return std::copysign(std::signbit(x) ? kPi - angle : angle, y);
}

double sinh(double x) { return std::fabs(x) < 1 ? x * factorial_series(x * x, 1) : (exp(x) - exp(-x)) / 2; }
double cosh(double x) { return (exp(x) + exp(-x)) / 2; }
double tanh(double x) { return std::fabs(x) > 20 ? std::copysign(1.0, x) : sinh(x) / cosh(x); }

}  // namespace refract::ir::real
