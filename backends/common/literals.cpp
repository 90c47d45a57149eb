#include "backends/common/literals.h"

#include <bit>

namespace refract::backend {

using namespace ir;

namespace {

/// The two magnitudes whose shortest text does not survive a reader that goes through a double:
/// the first would be out of range, and the second would round twice.
constexpr u64 kLargestFloat = 0x7F7FFFFF;
constexpr u64 kTwiceRoundedFloat = 0x15AE43FD;

/// The decimal with the fewest places that is nearer to this half than to any other.
double shortest_half(const Constant& value) {
  const u64 exponent = max<u64>(value.bits >> 10 & 31, 1);
  const bool is_power_of_two = (value.bits & 0x3FF) == 0;  // Its lower neighbour is twice as near.
  const double tolerance = static_cast<double>(u64{1} << exponent) / (is_power_of_two ? 0x1p27 : 0x1p26);
  const double exact = value.real();
  for (double scale = 1; exact != 0; scale *= 10) {
    const auto digits = static_cast<i64>(exact * scale + (exact < 0 ? -0.5 : 0.5));
    const double rounded = static_cast<double>(digits) / scale;
    if (rounded - exact < tolerance && exact - rounded < tolerance) return rounded;
  }
  return exact;
}

bool looks_like_bits(u64 value) {
  if (value <= 0xFFFF) return false;
  return value % 1000 != 0 && (value > 0xFFFFFF || std::has_single_bit(value + 1));
}

}  // namespace

void append_float(Text& out, const Constant& value) {
  const size_t start = out.size();
  const u64 magnitude = value.bits & 0x7FFFFFFF;
  const bool is_large_power_of_two =
      (magnitude & 0x7FFFFF) == 0 && magnitude >= 0x4B800000 && magnitude <= 0x4F800000;
  if (value.type->scalar == Scalar::F16) {
    out.format("{}", shortest_half(value));
  } else if (value.type->scalar == Scalar::F64 || magnitude == kTwiceRoundedFloat || is_large_power_of_two) {
    out.format("{}", value.real());
  } else if (magnitude == kLargestFloat) {
    out << (value.real() < 0 ? "-" : "") << "3.4028234e+38";
  } else {
    out.format("{}", static_cast<float>(value.real()));
  }
  if (out.view().find_first_of(".e", start) == string_view::npos) out << ".0";
}

void append_integer(Text& out, const Constant& value, bool is_mask) {
  if (is_signed(value.type->scalar) && value.integer() < 0) {
    out << value.integer();
  } else if ((is_mask && value.bits > 9) ||
             (is_unsigned(value.type->scalar) && looks_like_bits(value.bits))) {
    out.format("0x{:X}", value.bits);
  } else {
    out << value.bits;
  }
}

Constant* repeated_scalar(Module& module, Constant* vector) {
  if (!vector->type->is(TypeKind::Vector)) return nullptr;
  for (const Constant* part : vector->parts) {
    if (part->bits != vector->parts[0]->bits) return nullptr;
  }
  return module.part(vector, 0);
}

}  // namespace refract::backend
