#include <bit>
#include <boost/test/unit_test.hpp>
#include <cfloat>
#include <cmath>
#include <random>
#include <string>

#include "backends/common/literals.h"
#include "backends/common/wrap_lines.h"
#include "ir/builder.h"
#include "ir/evaluate.h"
#include "ir/options.h"
#include "ir/range.h"

namespace refract::backend {
namespace {

using namespace ir;

struct Fixture {
  /// As a reader that goes through a double sees its text.
  double read_back(const Constant* value) {
    Text text(arena);
    append_float(text, *value);
    return std::stod(std::string(text.view()));
  }

  Arena arena;
  Context context{arena};
  Options options;
  Module module{context, options};
};

BOOST_FIXTURE_TEST_SUITE(printing, Fixture)

BOOST_AUTO_TEST_CASE(every_half_reads_back) {
  const Type* half = module.types.scalar(Scalar::F16);
  for (u64 bits = 0; bits <= 0xFFFF; ++bits) {
    if ((bits & 0x7C00) == 0x7C00) continue;
    const double number = read_back(module.from_bits(half, bits));
    if (module.real(half, number)->bits != bits || std::abs(number) > 65504) BOOST_FAIL("half " << bits);
  }
}

BOOST_AUTO_TEST_CASE(floats_read_back_within_range) {
  std::mt19937 random(1);
  const auto check = [&](u32 bits) {
    const double number = read_back(module.from_bits(module.types.float32(), bits));
    if (std::abs(number) > FLT_MAX || std::bit_cast<u32>(static_cast<float>(number)) != bits)
      BOOST_FAIL("float " << bits);
  };
  for (const u32 edge : {0x7F7FFFFFU, 0xFF7FFFFFU, 0x15AE43FDU, 0x80000000U, 1U, 0x4F800000U}) check(edge);
  for (int i = 0; i < 20000; ++i) check(static_cast<u32>(random() % 0x7F800000));
}

BOOST_AUTO_TEST_CASE(wrapping_changes_only_white_space) {
  std::string line = "  let x = ";
  for (int i = 0; i < 40; ++i) line += "f(array<f32, 2>(a, b), c << 1u) * (d - e) + ";
  line += "0;\n";
  Text code(arena);
  code << string_view(line);
  wrap_long_lines(arena, code);
  std::string wrapped(code.view());
  for (size_t start = 0, end = 0; (end = wrapped.find('\n', start)) != std::string::npos; start = end + 1) {
    BOOST_TEST(end - start <= 110U);
  }
  const auto is_space = [](char c) { return c == ' ' || c == '\n'; };
  std::erase_if(wrapped, is_space);
  std::erase_if(line, is_space);
  BOOST_TEST(wrapped == line);
}

/// Grows random integer expressions over an unknown, beside the values that they have for one choice of it.
BOOST_AUTO_TEST_CASE(ranges_hold_the_values) {
  constexpr Op kOps[] = {Op::Add, Op::Subtract,  Op::Multiply,   Op::Divide, Op::Remainder, Op::And,
                         Op::Or,  Op::ShiftLeft, Op::ShiftRight, Op::Min,    Op::Max};
  std::mt19937 random(2);
  Builder builder(module);
  int bounded = 0;
  for (int round = 0; round < 20000; ++round) {
    const Type* type = round % 2 ? module.types.int32() : module.types.uint32();
    Value* expression = module.make_parameter(module.add_function({}, type, {}), type, {});
    Constant* value = module.from_bits(type, random());
    for (int step = 0; step < 4; ++step) {
      const Op op = kOps[random() % std::size(kOps)];
      const bool is_shift = op == Op::ShiftLeft || op == Op::ShiftRight;
      Constant* other = module.from_bits(is_shift ? module.types.uint32() : type,
                                         static_cast<u32>(random()) >> random() % 32);
      expression = builder.add(op, type, {expression, other});
      value = evaluate(module, op, type, {value, other}, 0);
    }
    const Range range = range_of(expression);
    const auto number = static_cast<double>(value->integer());
    if (number < range.low || number > range.high) BOOST_FAIL("round " << round);
    bounded += range.high - range.low < 0x1p31 ? 1 : 0;
  }
  BOOST_TEST(bounded > 5000);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace refract::backend
