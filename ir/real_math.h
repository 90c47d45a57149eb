#pragma once

/// Elementary functions from IEEE arithmetic alone, good to a few units in a double's last place.
/// The C library's differ between machines, and the same shader must give the same bytes on all.
namespace refract::ir::real {

inline constexpr double kPi = 3.141592653589793;

double exp(double x);
double exp2(double x);
double log(double x);
double log2(double x);
double pow(double base, double exponent);
double sin(double x);
double cos(double x);
double atan2(double y, double x);
double sinh(double x);
double cosh(double x);
double tanh(double x);

}  // namespace refract::ir::real
