#include "sema/way_out.h"

namespace refract::sema {

namespace {

struct Advice {
  string_view part_of_name;
  string_view instead;
};

constexpr string_view kCombined = "declare a texture and a SamplerState, and call Sample";

constexpr Advice kAdvice[] = {
    {"DescriptorHeap", "declare an array of resources, and index that"},
    {"'Ray", "trace against a buffer of triangles in a compute shader"},
    {"'Feedback", "write the result of CalculateLevelOfDetail to a buffer"},
    {"'RWTexture2DMS", "write one layer of an RWTexture2DArray for each sample"},
    {"'vk::BufferPointer", "bind a ByteAddressBuffer, and keep offsets into it"},
    {"'vk::SampledTexture", kCombined},
    {"'sampler", kCombined},
};

}  // namespace

string_view way_out(string_view refused) {
  for (const Advice& advice : kAdvice) {
    if (refused.find(advice.part_of_name) != string_view::npos) return advice.instead;
  }
  return {};
}

}  // namespace refract::sema
