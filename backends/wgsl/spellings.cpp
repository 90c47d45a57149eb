#include "backends/wgsl/spellings.h"

namespace refract::wgsl {

using namespace ir;

namespace {

/// The specification's "Keyword Summary" and "Reserved Words".
constexpr backend::WordSet kKeywords{
    "alias break case const const_assert continue continuing default diagnostic discard else enable false fn "
    "for if let loop override requires return struct switch true var while "
    "NULL Self abstract active alignas alignof as asm asm_fragment async attribute auto await become "
    "binding_array cast catch class co_await co_return co_yield coherent column_major common compile "
    "compile_fragment concept const_cast consteval constexpr constinit crate debugger decltype delete demote "
    "demote_to_helper do dynamic_cast enum explicit export extends extern external fallthrough filter final "
    "finally friend from fxgroup get goto groupshared highp impl implements import inline instanceof "
    "interface "
    "layout lowp macro macro_rules match mediump meta mod module move mut mutable namespace new nil noexcept "
    "noinline nointerpolation non_coherent noncoherent noperspective null nullptr of operator package "
    "packoffset partition pass patch pixelfragment precise precision premerge priv protected pub public "
    "readonly ref regardless register reinterpret_cast require resource restrict self set shared sizeof "
    "smooth "
    "snorm static static_assert static_cast std subroutine super target template this thread_local throw "
    "trait "
    "try type typedef typeid typename typeof union unless unorm unsafe unsized use using varying virtual "
    "volatile wgsl where with writeonly yield "};

/// The predeclared names that printed code can use.
constexpr backend::WordSet kBuiltins{
    "bool f16 f32 f64 i16 i32 i64 u16 u32 u64 array atomic ptr sampler sampler_comparison "
    "vec2 vec3 vec4 vec2f vec3f vec4f vec2h vec3h vec4h vec2i vec3i vec4i vec2u vec3u vec4u "
    "mat2x2f mat2x3f mat2x4f mat3x2f mat3x3f mat3x4f mat4x2f mat4x3f mat4x4f "
    "mat2x2h mat2x3h mat2x4h mat3x2h mat3x3h mat3x4h mat4x2h mat4x3h mat4x4h "
    "texture_1d texture_2d texture_2d_array texture_3d texture_cube texture_cube_array "
    "texture_multisampled_2d "
    "texture_depth_2d texture_depth_2d_array texture_depth_cube texture_depth_cube_array "
    "texture_depth_multisampled_2d texture_storage_2d texture_storage_2d_array texture_storage_3d "
    "function private workgroup uniform storage read write read_write "
    "r8unorm r8snorm r8uint r8sint r16unorm r16snorm r16uint r16sint r16float r32uint r32sint r32float "
    "rg8unorm rg8snorm rg8uint rg8sint rg16unorm rg16snorm rg16uint rg16sint rg16float rg32uint rg32sint "
    "rg32float rgba8unorm rgba8snorm rgba8uint rgba8sint rgba16unorm rgba16snorm rgba16uint rgba16sint "
    "rgba16float rgba32uint rgba32sint rgba32float bgra8unorm rgb10a2uint rgb10a2unorm rg11b10ufloat "
    "abs acos all any arrayLength asin atan atan2 bitcast ceil clamp cos cosh countLeadingZeros countOneBits "
    "countTrailingZeros cross degrees determinant distance dot dot4I8Packed dot4U8Packed dpdx dpdxCoarse "
    "dpdxFine dpdy dpdyCoarse dpdyFine exp exp2 extractBits faceForward firstLeadingBit firstTrailingBit "
    "floor "
    "fma fract frexp fwidth insertBits inverseSqrt ldexp length log log2 max min mix modf normalize pow "
    "quantizeToF16 radians reflect refract reverseBits round saturate select sign sin sinh smoothstep sqrt "
    "step "
    "tan tanh transpose trunc pack2x16float pack2x16snorm pack2x16unorm pack4x8snorm pack4x8unorm "
    "unpack2x16float unpack2x16snorm unpack2x16unorm unpack4x8snorm unpack4x8unorm "
    "atomicAdd atomicAnd atomicCompareExchangeWeak atomicExchange atomicLoad atomicMax atomicMin atomicOr "
    "atomicStore atomicSub atomicXor storageBarrier textureBarrier workgroupBarrier workgroupUniformLoad "
    "textureDimensions textureGather textureGatherCompare textureLoad textureNumLayers textureNumLevels "
    "textureNumSamples textureSample textureSampleBias textureSampleCompare textureSampleCompareLevel "
    "textureSampleGrad textureSampleLevel textureStore "
    "quadBroadcast quadSwapDiagonal quadSwapX quadSwapY subgroupAdd subgroupAll subgroupAnd subgroupAny "
    "subgroupBallot subgroupBroadcast subgroupBroadcastFirst subgroupElect subgroupExclusiveAdd "
    "subgroupExclusiveMul subgroupMax subgroupMin subgroupMul subgroupOr subgroupShuffle subgroupShuffleXor "
    "subgroupXor "};

}  // namespace

backend::NamingRules naming_rules() { return {&kKeywords, &kBuiltins}; }

string_view spelling_of(const Inst* inst) {
  const auto is_of_signed = [&] { return is_signed(inst->operand(0)->type->scalar); };
  switch (inst->op) {
    case Op::Bitcast:
      return is_integer(inst->type->scalar) && is_integer(inst->operand(0)->type->scalar) ? "$T($0)"
                                                                                          : "bitcast<$T>($0)";
    case Op::Rsqrt: return "inverseSqrt";
    case Op::Frac: return "fract";
    case Op::Lerp: return "mix";
    case Op::FaceForward: return "faceForward";
    case Op::ReverseBits: return "reverseBits";
    case Op::CountBits: return is_of_signed() ? "$T(countOneBits($0))" : "countOneBits";
    case Op::FirstBitLow: return is_of_signed() ? "$T(firstTrailingBit($0))" : "firstTrailingBit";
    case Op::FirstBitHigh: return is_of_signed() ? "$T(firstLeadingBit($0))" : "firstLeadingBit";
    case Op::ArrayLength: return "arrayLength";
    case Op::AtomicAdd: return "atomicAdd";
    case Op::AtomicAnd: return "atomicAnd";
    case Op::AtomicOr: return "atomicOr";
    case Op::AtomicXor: return "atomicXor";
    case Op::AtomicMin: return "atomicMin";
    case Op::AtomicMax: return "atomicMax";
    case Op::AtomicExchange: return "atomicExchange";
    case Op::AtomicLoad: return "atomicLoad";
    case Op::AtomicStore: return "atomicStore";
    case Op::Ddx: return "dpdx";
    case Op::Ddy: return "dpdy";
    case Op::DdxCoarse: return "dpdxCoarse";
    case Op::DdyCoarse: return "dpdyCoarse";
    case Op::DdxFine: return "dpdxFine";
    case Op::DdyFine: return "dpdyFine";
    case Op::Fwidth: return "fwidth";
    default: break;
  }
  // The other intrinsics have the names that the IR gives them.
  return inst->op >= Op::Transpose && inst->op <= Op::FaceForward ? info(inst->op).text : string_view();
}

}  // namespace refract::wgsl
