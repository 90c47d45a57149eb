#include "sema/method_table.h"

#include "ir/texture_queries.h"

namespace refract::sema {

namespace {

using enum Payload;
using ir::Op;

enum Objects : u32 {
  kLines = 1U << 0,
  kPlanes = 1U << 1,
  kVolumes = 1U << 2,
  kCubes = 1U << 3,
  kMultisampled = 1U << 4,
  kStorageTextures = 1U << 5,
  kTyped = 1U << 6,
  kReadOnlyStructured = 1U << 7,
  kWritableStructured = 1U << 8,
  kAppend = 1U << 9,
  kConsume = 1U << 10,
  kReadOnlyRaw = 1U << 11,
  kWritableRaw = 1U << 12,
  kSubpass = 1U << 13,
  kMultisampledSubpass = 1U << 14,

  kMipped = kLines | kPlanes | kVolumes | kCubes,
  kComparable = kLines | kPlanes | kCubes,
  kGatherable = kPlanes | kCubes,
  kStructured = kReadOnlyStructured | kWritableStructured,
  kRaw = kReadOnlyRaw | kWritableRaw,
};

u32 bit_of(const Type* object) {
  const ir::ResourceShape& shape = object->shape;
  if (object->is_texture()) {
    constexpr u32 kByDimension[] = {kLines, kPlanes, kVolumes, kCubes};
    if (shape.is_writable) return kStorageTextures;
    if (object->object->spelling.starts_with("Subpass"))
      return shape.is_multisampled ? kMultisampledSubpass : kSubpass;
    return shape.is_multisampled ? kMultisampled : kByDimension[static_cast<u32>(shape.dimension)];
  }
  switch (object->object->name) {
    case ObjectName::Buffer: return kTyped;
    case ObjectName::StructuredBuffer: return shape.is_writable ? kWritableStructured : kReadOnlyStructured;
    case ObjectName::AppendBuffer: return kAppend;
    case ObjectName::ConsumeBuffer: return kConsume;
    case ObjectName::ByteAddressBuffer: return shape.is_writable ? kWritableRaw : kReadOnlyRaw;
    default: return 0;
  }
}

constexpr Method kMethods[] = {
    {"Sample", kMipped, "sc|omt", Element, Op::Sample},
    {"SampleLevel", kMipped, "scl|ot", Element, Op::Sample},
    {"SampleBias", kMipped, "scb|omt", Element, Op::Sample},
    {"SampleGrad", kMipped, "scxy|omt", Element, Op::Sample},
    {"SampleCmp", kComparable, "Scz|omt", Float, Op::SampleCompare},
    {"SampleCmpLevelZero", kComparable, "Scz|ot", Float, Op::SampleCompare},
    {"SampleCmpLevel", kComparable, "Sczl|ot", Float, Op::SampleCompare},
    {"SampleCmpBias", kComparable, "Sczb|omt", Float, Op::SampleCompare},
    {"SampleCmpGrad", kComparable, "Sczxy|omt", Float, Op::SampleCompare},
    {"CalculateLevelOfDetail", kMipped, "AC", Float, Op::TextureLod},
    {"CalculateLevelOfDetailUnclamped", kMipped, "AC", Float, Op::TextureLodUnclamped},

    {"Gather", kGatherable, "sc|ot", FourOfElement, Op::Gather},
    {"GatherRaw", kPlanes, "sc|ot", FourOfElement, Op::Gather},
    {"GatherCmp", kGatherable, "Scz|ot", FourOfElement, Op::GatherCompare},
    {"GatherRed", kGatherable, "sc|ot", FourOfElement, Op::Gather, 0},
    {"GatherRed", kPlanes, "scoooo|t", FourOfElement, Op::Gather, 0},
    {"GatherGreen", kGatherable, "sc|ot", FourOfElement, Op::Gather, 1},
    {"GatherGreen", kPlanes, "scoooo|t", FourOfElement, Op::Gather, 1},
    {"GatherBlue", kGatherable, "sc|ot", FourOfElement, Op::Gather, 2},
    {"GatherBlue", kPlanes, "scoooo|t", FourOfElement, Op::Gather, 2},
    {"GatherAlpha", kGatherable, "sc|ot", FourOfElement, Op::Gather, 3},
    {"GatherAlpha", kPlanes, "scoooo|t", FourOfElement, Op::Gather, 3},
    {"GatherCmpRed", kGatherable, "Scz|ot", FourOfElement, Op::GatherCompare, 0},
    {"GatherCmpRed", kPlanes, "Sczoooo|t", FourOfElement, Op::GatherCompare, 0},
    {"GatherCmpGreen", kGatherable, "Scz|ot", FourOfElement, Op::GatherCompare, 1},
    {"GatherCmpGreen", kPlanes, "Sczoooo|t", FourOfElement, Op::GatherCompare, 1},
    {"GatherCmpBlue", kGatherable, "Scz|ot", FourOfElement, Op::GatherCompare, 2},
    {"GatherCmpBlue", kPlanes, "Sczoooo|t", FourOfElement, Op::GatherCompare, 2},
    {"GatherCmpAlpha", kGatherable, "Scz|ot", FourOfElement, Op::GatherCompare, 3},
    {"GatherCmpAlpha", kPlanes, "Sczoooo|t", FourOfElement, Op::GatherCompare, 3},

    {"Load", kLines | kPlanes | kVolumes, "p|ot", Element, Op::TextureLoad},
    {"Load", kMultisampled, "pi|ot", Element, Op::TextureLoad},
    {"Load", kStorageTextures, "p|t", Element, Op::TextureLoad},
    {"SubpassLoad", kSubpass, "", Element, Op::TextureLoad},
    {"SubpassLoad", kMultisampledSubpass, "i", Element, Op::TextureLoad},
    {"Load", kTyped | kStructured, "a|t", Element, Op::Load},
    {"Load", kRaw, "a|t", Chosen, Op::Load},
    {"Load2", kRaw, "a|t", Uint2, Op::Load},
    {"Load3", kRaw, "a|t", Uint3, Op::Load},
    {"Load4", kRaw, "a|t", Uint4, Op::Load},
    {"Store", kWritableRaw, "av", Chosen, Op::Store},
    {"Store2", kWritableRaw, "av", Uint2, Op::Store},
    {"Store3", kWritableRaw, "av", Uint3, Op::Store},
    {"Store4", kWritableRaw, "av", Uint4, Op::Store},

    {"GetDimensions", kMipped | kStorageTextures, "D", None, Op::TextureSize},
    {"GetDimensions", kMipped, "aDd", None, Op::TextureSize},
    {"GetDimensions", kMultisampled, "Dd", None, Op::TextureSize},
    {"GetDimensions", kTyped | kRaw, "d", None, Op::BufferLength},
    {"GetDimensions", kStructured | kAppend | kConsume, "dd", None, Op::BufferLength},
    {"GetSamplePosition", kMultisampled, "i", Float2, Op::TextureSamples},

    {"IncrementCounter", kWritableStructured, "", Uint, Op::IncrementCounter},
    {"DecrementCounter", kWritableStructured, "", Uint, Op::DecrementCounter},
    {"Append", kAppend, "v", Element, Op::Store},
    {"Consume", kConsume, "", Element, Op::Load},

    {"InterlockedAdd", kWritableRaw, "av|r", Integer, Op::AtomicAdd},
    {"InterlockedAnd", kWritableRaw, "av|r", Integer, Op::AtomicAnd},
    {"InterlockedOr", kWritableRaw, "av|r", Integer, Op::AtomicOr},
    {"InterlockedXor", kWritableRaw, "av|r", Integer, Op::AtomicXor},
    {"InterlockedMin", kWritableRaw, "av|r", Integer, Op::AtomicMin},
    {"InterlockedMax", kWritableRaw, "av|r", Integer, Op::AtomicMax},
    {"InterlockedExchange", kWritableRaw, "avr", Integer, Op::AtomicExchange},
    {"InterlockedCompareStore", kWritableRaw, "avv", Integer, Op::AtomicCompareExchange},
    {"InterlockedCompareExchange", kWritableRaw, "avvr", Integer, Op::AtomicCompareExchange},
    {"InterlockedAdd64", kWritableRaw, "av|r", Integer64, Op::AtomicAdd},
    {"InterlockedAnd64", kWritableRaw, "av|r", Integer64, Op::AtomicAnd},
    {"InterlockedOr64", kWritableRaw, "av|r", Integer64, Op::AtomicOr},
    {"InterlockedXor64", kWritableRaw, "av|r", Integer64, Op::AtomicXor},
    {"InterlockedMin64", kWritableRaw, "av|r", Integer64, Op::AtomicMin},
    {"InterlockedMax64", kWritableRaw, "av|r", Integer64, Op::AtomicMax},
    {"InterlockedExchange64", kWritableRaw, "avr", Integer64, Op::AtomicExchange},
    {"InterlockedCompareStore64", kWritableRaw, "avv", Integer64, Op::AtomicCompareExchange},
    {"InterlockedCompareExchange64", kWritableRaw, "avvr", Integer64, Op::AtomicCompareExchange},
    {"InterlockedExchangeFloat", kWritableRaw, "avr", Float, Op::AtomicExchange},
    {"InterlockedCompareStoreFloatBitwise", kWritableRaw, "avv", Float, Op::AtomicCompareExchange},
    {"InterlockedCompareExchangeFloatBitwise", kWritableRaw, "avvr", Float, Op::AtomicCompareExchange},
};

}  // namespace

bool Method::is_member_of(const Type* object) const { return (objects & bit_of(object)) != 0; }

List<Method> all_methods() { return kMethods; }

Arguments::Arguments(const Method& method, const Type* object) {
  const ir::ResourceShape& shape = object->shape;
  bool is_optional = false;
  for (const char letter : string_view(method.pattern)) {
    const auto role = static_cast<Argument>(letter);
    if (letter == '|') {
      is_optional = true;
    } else if (role == Argument::Extents) {
      const u32 axes = ir::extent_count(shape) + (shape.is_arrayed ? 1 : 0);
      for (u32 i = 0; i < axes; ++i) roles[count++] = Argument::Count;
    } else if (role != Argument::Offset || shape.dimension != ir::Dimension::Cube) {
      roles[count++] = role;
    }
    if (!is_optional) required = count;
  }
}

}  // namespace refract::sema
