#include "sema/intrinsic_table.h"

#include "sema/intrinsic_expansions.h"

namespace refract::sema {

namespace {

using enum Scalars;
using ir::Op;
using namespace expand;

constexpr Intrinsic pure(string_view name, Signature signature, Scalars scalars, Op op,
                         Expansion* expansion = nullptr) {
  return {name, signature, scalars, op, expansion};
}

constexpr Intrinsic pure(string_view name, Signature signature, Scalars scalars, Expansion* expansion,
                         u8 detail = 0) {
  return {name, signature, scalars, Op::Let, expansion, Shapes::Any, Purity::Constant, detail};
}

constexpr Intrinsic shaped(string_view name, Signature signature, Scalars scalars, Shapes shapes, Op op,
                           Expansion* expansion) {
  return {name, signature, scalars, op, expansion, shapes};
}

constexpr Intrinsic varying(string_view name, Signature signature, Op op, Expansion* expansion = nullptr) {
  return {name, signature, Float, op, expansion, Shapes::Any, Purity::Varying};
}

constexpr Intrinsic effect(string_view name, Signature signature, Scalars scalars, Op op,
                           Expansion* expansion = nullptr, u8 detail = 0) {
  return {name, signature, scalars, op, expansion, Shapes::Any, Purity::Effect, detail};
}

constexpr Intrinsic barrier(string_view name, u8 flags) {
  return effect(name, "v()", Any, Op::Barrier, nullptr, flags);
}

constexpr Intrinsic multi_prefix(string_view name, Signature signature, Scalars scalars, Op combine,
                                 Expansion* expansion = nullptr) {
  return effect(name, signature, scalars, Op::WaveMultiPrefix, expansion, static_cast<u8>(combine));
}

constexpr Intrinsic refused(string_view name, const char* refusal) {
  return {.name = name, .signature = "v()", .refusal = refusal};
}

constexpr const char* kRays = "ray tracing; trace against a buffer of triangles in a compute shader";
constexpr const char* kMeshes =
    "mesh shading; write the vertices from a compute shader and draw them indirectly";
constexpr const char* kGraphs = "work graphs; chain indirect dispatches";
constexpr const char* kTessellation = "tessellation; subdivide in a compute shader";
constexpr const char* kLegacy = "Direct3D 9 sampling; declare a Texture and a SamplerState, and call Sample";
constexpr const char* kAddresses = "device addresses; bind a ByteAddressBuffer";
constexpr const char* kInlineSpirv = "inline SPIR-V";

constexpr Intrinsic kIntrinsics[] = {
    // Arithmetic, by component.
    pure("abs", "T(T)", Numeric, expand::abs),
    pure("acos", "T(T)", Float, Op::Acos),
    pure("asin", "T(T)", Float, Op::Asin),
    pure("atan", "T(T)", Float, Op::Atan),
    pure("atan2", "T(T,T)", Float, Op::Atan2),
    pure("ceil", "T(T)", Float, Op::Ceil),
    pure("clamp", "T(T,T,T)", Numeric, Op::Clamp),
    pure("cos", "T(T)", Float, Op::Cos),
    pure("cosh", "T(T)", Float, Op::Cosh),
    pure("degrees", "T(T)", Float, Op::Degrees),
    pure("exp", "T(T)", Float, Op::Exp),
    pure("exp2", "T(T)", Float, Op::Exp2),
    pure("floor", "T(T)", Float, Op::Floor),
    pure("fma", "T(T,T,T)", Double, Op::Fma),
    pure("fmod", "T(T,T)", Float, Op::Remainder),
    pure("frac", "T(T)", Float, Op::Frac),
    pure("frexp", "T(T,>T)", Float, expand::frexp),
    pure("isfinite", "b(T)", Float, is_finite),
    pure("isinf", "b(T)", Float, Op::IsInf),
    pure("isnan", "b(T)", Float, Op::IsNan),
    pure("isnormal", "b(T)", Float, is_normal),
    pure("ldexp", "T(T,T)", Float, expand::ldexp),
    pure("lerp", "T(T,T,T)", Float, Op::Lerp),
    pure("log", "T(T)", Float, Op::Log),
    pure("log10", "T(T)", Float, expand::log10),
    pure("log2", "T(T)", Float, Op::Log2),
    pure("mad", "T(T,T,T)", Numeric, mad),
    pure("max", "T(T,T)", Numeric, Op::Max),
    pure("min", "T(T,T)", Numeric, Op::Min),
    pure("modf", "T(T,>T)", Float, expand::modf),
    pure("pow", "T(T,T)", Float, expand::pow),
    pure("radians", "T(T)", Float, Op::Radians),
    pure("rcp", "T(T)", FloatOrDouble, rcp),
    pure("round", "T(T)", Float, Op::Round),
    pure("rsqrt", "T(T)", Float, Op::Rsqrt),
    pure("saturate", "T(T)", FloatOrDouble, Op::Saturate),
    pure("sign", "i(T)", Numeric, sign),
    pure("sin", "T(T)", Float, Op::Sin),
    pure("sincos", "v(T,>T,>T)", Float, expand::sincos),
    pure("sinh", "T(T)", Float, Op::Sinh),
    pure("smoothstep", "T(T,T,T)", Float, Op::SmoothStep),
    pure("sqrt", "T(T)", Float, Op::Sqrt),
    pure("step", "T(T,T)", Float, Op::Step),
    pure("tan", "T(T)", Float, Op::Tan),
    pure("tanh", "T(T)", Float, Op::Tanh),
    pure("trunc", "T(T)", Float, Op::Trunc),

    // Vectors and matrices.
    shaped("mul", "T(T,T)", Numeric, Shapes::Product, Op::MatrixMultiply, mul),
    shaped("dot", "T1(T,T)", Numeric, Shapes::Vectors, Op::Dot, dot),
    shaped("length", "T1(T)", Float, Shapes::Vectors, Op::Length, length),
    shaped("distance", "T1(T,T)", Float, Shapes::Vectors, Op::Distance, distance),
    shaped("normalize", "T(T)", Float, Shapes::Vectors, Op::Normalize, on_vectors),
    shaped("reflect", "T(T,T)", Float, Shapes::Vectors, Op::Reflect, on_vectors),
    shaped("refract", "T(T,T,T1)", Float, Shapes::Vectors, Op::Refract, on_vectors),
    shaped("faceforward", "T(T,T,T)", Float, Shapes::Vectors, Op::FaceForward, on_vectors),
    shaped("transpose", "T(T)", Any, Shapes::Transposed, Op::Transpose, transpose),
    shaped("determinant", "T1(T)", Float, Shapes::Square, Op::Determinant, determinant),
    pure("cross", "T3(T3,T3)", Float, Op::Cross),
    pure("dst", "T4(T4,T4)", Numeric, dst),
    pure("lit", "T4(T1,T1,T1)", Float, lit),

    // Logic.
    pure("all", "b1(b)", Any, Op::And, reduce_bools),
    pure("any", "b1(b)", Any, Op::Or, reduce_bools),
    pure("and", "b(b,b)", Any, Op::And),
    pure("or", "b(b,b)", Any, Op::Or),
    pure("select", "T(b,T,T)", Any, Op::Select),

    // Bits.
    pure("asfloat", "f(T)", Bits32, bitcast),
    pure("asint", "i(T)", Bits32, bitcast),
    pure("asuint", "u(T)", Bits32, bitcast),
    pure("asuint", "v(d,>u,>u)", Any, double_to_words),
    pure("asdouble", "d(u,u)", Any, as_double),
    pure("asfloat16", "h(T)", Bits16, bitcast),
    pure("asint16", "s(T)", Bits16, bitcast),
    pure("asuint16", "w(T)", Bits16, bitcast),
    pure("countbits", "u(T)", Integer, Op::CountBits),
    pure("firstbithigh", "u(T)", Integer, Op::FirstBitHigh),
    pure("firstbitlow", "u(T)", Integer, Op::FirstBitLow),
    pure("reversebits", "T(T)", Integer, Op::ReverseBits),
    pure("f16tof32", "f(u)", Any, Op::F16ToF32),
    pure("f32tof16", "u(f)", Any, Op::F32ToF16),
    pure("D3DCOLORtoUBYTE4", "i4(f4)", Any, color_to_bytes),
    shaped("AddUint64", "u(u,u)", Any, Shapes::WordPairs, Op::Add, add_uint64),
    pure("msad4", "u4(u1,u2,u4)", Any, msad4),
    pure("dot2add", "f1(T2,T2,f1)", Float, dot2add),
    pure("dot4add_i8packed", "i1(u1,u1,i1)", Any, dot4add, kSignedBytes),
    pure("dot4add_u8packed", "u1(u1,u1,u1)", Any, dot4add),
    pure("pack_s8", "p1(T4)", Integer, pack_bytes),
    pure("pack_u8", "q1(T4)", Integer, pack_bytes),
    pure("pack_clamp_s8", "p1(i4)", Any, pack_bytes, kSignedBytes | kClampedBytes),
    pure("pack_clamp_u8", "q1(i4)", Any, pack_bytes, kClampedBytes),
    pure("unpack_s8s16", "s4(u1)", Any, unpack_bytes, kSignedBytes),
    pure("unpack_s8s32", "i4(u1)", Any, unpack_bytes, kSignedBytes),
    pure("unpack_u8u16", "w4(u1)", Any, unpack_bytes),
    pure("unpack_u8u32", "u4(u1)", Any, unpack_bytes),

    // Resources.
    pure("NonUniformResourceIndex", "T(T)", Any, identity),
    pure("CheckAccessFullyMapped", "b1(u1)", Any, is_mapped),

    // Pixels.
    effect("clip", "v(T)", Float, Op::Discard, clip),
    varying("ddx", "T(T)", Op::Ddx),
    varying("ddy", "T(T)", Op::Ddy),
    varying("ddx_coarse", "T(T)", Op::DdxCoarse),
    varying("ddy_coarse", "T(T)", Op::DdyCoarse),
    varying("ddx_fine", "T(T)", Op::DdxFine),
    varying("ddy_fine", "T(T)", Op::DdyFine),
    varying("fwidth", "T(T)", Op::Fwidth),
    varying("EvaluateAttributeAtSample", "T(T,u1)", Op::Interpolate, evaluate_at_sample),
    varying("EvaluateAttributeCentroid", "T(T)", Op::Interpolate),
    varying("EvaluateAttributeSnapped", "T(T,i2)", Op::Interpolate, evaluate_snapped),
    varying("GetRenderTargetSampleCount", "u1()", Op::TargetSamples),
    varying("GetRenderTargetSamplePosition", "f2(i1)", Op::TargetSamples, target_sample_position),
    varying("IsHelperLane", "b1()", Op::IsHelperLane),

    // Barriers and atomics.
    barrier("GroupMemoryBarrier", ir::kGroupMemory),
    barrier("GroupMemoryBarrierWithGroupSync", ir::kGroupMemory | ir::kGroupSync),
    barrier("DeviceMemoryBarrier", ir::kDeviceMemory),
    barrier("DeviceMemoryBarrierWithGroupSync", ir::kDeviceMemory | ir::kGroupSync),
    barrier("AllMemoryBarrier", ir::kGroupMemory | ir::kDeviceMemory),
    barrier("AllMemoryBarrierWithGroupSync", ir::kGroupMemory | ir::kDeviceMemory | ir::kGroupSync),
    effect("InterlockedAdd", "v(&T1,T1)", AtomicInteger, Op::AtomicAdd),
    effect("InterlockedAdd", "v(&T1,T1,>T1)", AtomicInteger, Op::AtomicAdd),
    effect("InterlockedAnd", "v(&T1,T1)", AtomicInteger, Op::AtomicAnd),
    effect("InterlockedAnd", "v(&T1,T1,>T1)", AtomicInteger, Op::AtomicAnd),
    effect("InterlockedOr", "v(&T1,T1)", AtomicInteger, Op::AtomicOr),
    effect("InterlockedOr", "v(&T1,T1,>T1)", AtomicInteger, Op::AtomicOr),
    effect("InterlockedXor", "v(&T1,T1)", AtomicInteger, Op::AtomicXor),
    effect("InterlockedXor", "v(&T1,T1,>T1)", AtomicInteger, Op::AtomicXor),
    effect("InterlockedMin", "v(&T1,T1)", AtomicInteger, Op::AtomicMin),
    effect("InterlockedMin", "v(&T1,T1,>T1)", AtomicInteger, Op::AtomicMin),
    effect("InterlockedMax", "v(&T1,T1)", AtomicInteger, Op::AtomicMax),
    effect("InterlockedMax", "v(&T1,T1,>T1)", AtomicInteger, Op::AtomicMax),
    effect("InterlockedExchange", "v(&T1,T1,>T1)", AtomicIntegerOrFloat, Op::AtomicExchange),
    effect("InterlockedCompareStore", "v(&T1,T1,T1)", AtomicInteger, Op::AtomicCompareExchange),
    effect("InterlockedCompareExchange", "v(&T1,T1,T1,>T1)", AtomicInteger, Op::AtomicCompareExchange),
    effect("InterlockedCompareStoreFloatBitwise", "v(&T1,T1,T1)", AtomicFloat, Op::AtomicCompareExchange),
    effect("InterlockedCompareExchangeFloatBitwise", "v(&T1,T1,T1,>T1)", AtomicFloat,
           Op::AtomicCompareExchange),

    // Waves and quads.
    varying("WaveGetLaneIndex", "u1()", Op::WaveLaneIndex),
    varying("WaveGetLaneCount", "u1()", Op::WaveLaneCount),
    effect("WaveIsFirstLane", "b1()", Any, Op::WaveIsFirstLane),
    effect("WaveActiveAnyTrue", "b1(b1)", Any, Op::WaveAny),
    effect("WaveActiveAllTrue", "b1(b1)", Any, Op::WaveAll),
    effect("WaveActiveAllEqual", "b(T)", Any, Op::WaveAll, wave_all_equal),
    effect("WaveActiveBallot", "u4(b1)", Any, Op::WaveBallot),
    effect("WaveReadLaneFirst", "T(T)", Any, Op::WaveReadFirst),
    effect("WaveReadLaneAt", "T(T,u1)", Any, Op::WaveReadAt),
    effect("WaveActiveCountBits", "u1(b1)", Any, Op::WaveSum, wave_count_bits),
    effect("WaveActiveSum", "T(T)", Numeric, Op::WaveSum),
    effect("WaveActiveProduct", "T(T)", Numeric, Op::WaveProduct),
    effect("WaveActiveMin", "T(T)", Numeric, Op::WaveMin),
    effect("WaveActiveMax", "T(T)", Numeric, Op::WaveMax),
    effect("WaveActiveBitAnd", "T(T)", Integer, Op::WaveAnd),
    effect("WaveActiveBitOr", "T(T)", Integer, Op::WaveOr),
    effect("WaveActiveBitXor", "T(T)", Integer, Op::WaveXor),
    effect("WavePrefixCountBits", "u1(b1)", Any, Op::WavePrefixSum, wave_count_bits),
    effect("WavePrefixSum", "T(T)", Numeric, Op::WavePrefixSum),
    effect("WavePrefixProduct", "T(T)", Numeric, Op::WavePrefixProduct),
    effect("WaveMatch", "u4(T)", Any, Op::WaveMatch, wave_match),
    multi_prefix("WaveMultiPrefixCountBits", "u1(b1,u4)", Any, Op::Add, wave_count_bits),
    multi_prefix("WaveMultiPrefixSum", "T(T,u4)", Numeric, Op::Add),
    multi_prefix("WaveMultiPrefixProduct", "T(T,u4)", Numeric, Op::Multiply),
    multi_prefix("WaveMultiPrefixBitAnd", "T(T,u4)", Integer, Op::And),
    multi_prefix("WaveMultiPrefixBitOr", "T(T,u4)", Integer, Op::Or),
    multi_prefix("WaveMultiPrefixBitXor", "T(T,u4)", Integer, Op::Xor),
    effect("QuadReadLaneAt", "T(T,u1)", Any, Op::QuadReadAt),
    effect("QuadReadAcrossX", "T(T)", Any, Op::QuadSwapX),
    effect("QuadReadAcrossY", "T(T)", Any, Op::QuadSwapY),
    effect("QuadReadAcrossDiagonal", "T(T)", Any, Op::QuadSwapDiagonal),
    effect("QuadAny", "b1(b1)", Any, Op::Or, quad_vote),
    effect("QuadAll", "b1(b1)", Any, Op::And, quad_vote),

    // It takes any arguments, and only evaluates them.
    effect("printf", "v()", Any, Op::Unreachable),

    // Real HLSL with no form on any target.
    refused("GetAttributeAtVertex", "an input's value at one vertex; read the vertices from a buffer"),
    refused("Barrier", "barriers chosen by flags; call GroupMemoryBarrierWithGroupSync or its kin"),
    refused("abort", "abort(); set a flag in a buffer, and return"),
    refused("vk::ReadClock", "a shader clock; time the pass with timestamp queries"),
    refused("vk::RawBufferLoad", kAddresses),
    refused("vk::RawBufferStore", kAddresses),
    refused("vk::reinterpret_pointer_cast", kAddresses),
    refused("vk::static_pointer_cast", kAddresses),
    refused("vk::ext_execution_mode", kInlineSpirv),
    refused("vk::ext_execution_mode_id", kInlineSpirv),
    refused("tex1D", kLegacy),
    refused("tex1Dbias", kLegacy),
    refused("tex1Dgrad", kLegacy),
    refused("tex1Dlod", kLegacy),
    refused("tex1Dproj", kLegacy),
    refused("tex2D", kLegacy),
    refused("tex2Dbias", kLegacy),
    refused("tex2Dgrad", kLegacy),
    refused("tex2Dlod", kLegacy),
    refused("tex2Dproj", kLegacy),
    refused("tex3D", kLegacy),
    refused("tex3Dbias", kLegacy),
    refused("tex3Dgrad", kLegacy),
    refused("tex3Dlod", kLegacy),
    refused("tex3Dproj", kLegacy),
    refused("texCUBE", kLegacy),
    refused("texCUBEbias", kLegacy),
    refused("texCUBEgrad", kLegacy),
    refused("texCUBElod", kLegacy),
    refused("texCUBEproj", kLegacy),
    refused("TraceRay", kRays),
    refused("ReportHit", kRays),
    refused("CallShader", kRays),
    refused("IgnoreHit", kRays),
    refused("AcceptHitAndEndSearch", kRays),
    refused("DispatchRaysIndex", kRays),
    refused("DispatchRaysDimensions", kRays),
    refused("WorldRayOrigin", kRays),
    refused("WorldRayDirection", kRays),
    refused("ObjectRayOrigin", kRays),
    refused("ObjectRayDirection", kRays),
    refused("RayTMin", kRays),
    refused("RayTCurrent", kRays),
    refused("RayFlags", kRays),
    refused("HitKind", kRays),
    refused("PrimitiveIndex", kRays),
    refused("InstanceID", kRays),
    refused("InstanceIndex", kRays),
    refused("GeometryIndex", kRays),
    refused("ObjectToWorld", kRays),
    refused("ObjectToWorld3x4", kRays),
    refused("ObjectToWorld4x3", kRays),
    refused("WorldToObject", kRays),
    refused("WorldToObject3x4", kRays),
    refused("WorldToObject4x3", kRays),
    refused("dx::MaybeReorderThread", kRays),
    refused("SetMeshOutputCounts", kMeshes),
    refused("DispatchMesh", kMeshes),
    refused("GetRemainingRecursionLevels", kGraphs),
    refused("ProcessIsolineTessFactors", kTessellation),
    refused("ProcessTriTessFactorsAvg", kTessellation),
    refused("ProcessTriTessFactorsMax", kTessellation),
    refused("ProcessTriTessFactorsMin", kTessellation),
    refused("ProcessQuadTessFactorsAvg", kTessellation),
    refused("ProcessQuadTessFactorsMax", kTessellation),
    refused("ProcessQuadTessFactorsMin", kTessellation),
    refused("Process2DQuadTessFactorsAvg", kTessellation),
    refused("Process2DQuadTessFactorsMax", kTessellation),
    refused("Process2DQuadTessFactorsMin", kTessellation),
};

}  // namespace

List<Intrinsic> all_intrinsics() { return kIntrinsics; }

}  // namespace refract::sema
