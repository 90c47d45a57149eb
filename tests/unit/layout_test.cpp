#include "ir/layout.h"

#include <boost/test/unit_test.hpp>
#include <vector>

namespace refract::ir {
namespace {

struct Fixture {
  /// Each member's offset, then the struct's size.
  std::vector<u32> place(Packing packing, List<Member> members) {
    const Layout* layout = layouts.of(types.structure({}, members), packing);
    std::vector<u32> result;
    for (const Field& field : layout->fields) result.push_back(field.offset);
    result.push_back(layout->size);
    return result;
  }

  void expect(Packing packing, List<Member> members, const std::vector<u32>& wanted) {
    BOOST_TEST(place(packing, members) == wanted, boost::test_tools::per_element());
  }

  Member floats(u32 width) { return {.type = types.vector(Scalar::F32, width)}; }

  Arena arena;
  Types types{arena};
  Layouts layouts{arena, types};
};

BOOST_FIXTURE_TEST_SUITE(layout, Fixture)

BOOST_AUTO_TEST_CASE(each_packing_places_one_struct_its_own_way) {
  const Member members[] = {
      floats(1), floats(3), {.type = types.array(types.float32(), 2)}, floats(1), floats(2)};
  expect(Packing::Rows, members, {0, 4, 16, 36, 40, 48});
  expect(Packing::Tight, members, {0, 4, 16, 24, 28, 36});
  expect(Packing::Std140, members, {0, 16, 32, 64, 72, 80});
  expect(Packing::Std430, members, {0, 16, 28, 36, 40, 48});
  expect(Packing::RelaxedStd140, members, {0, 4, 16, 48, 52, 64});
  expect(Packing::RelaxedStd430, members, {0, 4, 16, 24, 32, 48});
}

BOOST_AUTO_TEST_CASE(a_matrix_of_one_stored_vector_does_not_start_a_row) {
  const Type* one_row = types.matrix(Scalar::F32, 1, 3);
  expect(Packing::Rows, {floats(1), {.type = one_row, .is_row_major = true}}, {0, 4, 16});
  expect(Packing::Rows, {floats(1), {.type = one_row}}, {0, 16, 52});
}

BOOST_AUTO_TEST_CASE(members_with_no_bytes_move_nothing) {
  const Member empty{.type = types.array(types.structure({}, {}), 3)};
  const Member sampler{.type = types.resource(TypeKind::Sampler, {}, nullptr)};
  expect(Packing::Rows, {floats(1), empty, sampler, floats(1)}, {0, 4, 4, 4, 8});
}

BOOST_AUTO_TEST_CASE(only_a_register_moves_the_members_before_it) {
  Member placed = floats(1);
  placed.offset = 32;
  expect(Packing::Rows, {floats(1), placed, floats(1)}, {36, 32, 40, 44});
  placed.has_vulkan_offset = true;
  expect(Packing::Rows, {floats(1), placed, floats(1)}, {0, 32, 36, 40});
}

BOOST_AUTO_TEST_CASE(sizes_never_wrap) {
  const Member huge{.type = types.array(types.array(types.float32(), 1U << 20), 1U << 20)};
  BOOST_TEST(place(Packing::Tight, {huge, huge, huge, huge, huge}).back() == kMaxLayoutSize);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace refract::ir
