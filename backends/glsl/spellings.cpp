#include "backends/glsl/spellings.h"

namespace refract::glsl {

using namespace ir;

namespace {

/// Those of every version, and those that glslang adds, so that names do not depend on the target.
constexpr backend::WordSet kKeywords{
    "active asm atomic_uint attribute bool break buffer bvec2 bvec3 bvec4 case cast centroid class "
    "coherent common const continue default defined devicecoherent discard dmat2 dmat2x2 dmat2x3 dmat2x4 "
    "dmat3 dmat3x2 dmat3x3 dmat3x4 dmat4 dmat4x2 dmat4x3 dmat4x4 do double dvec2 dvec3 dvec4 else enum "
    "extern external false filter fixed flat float for fvec2 fvec3 fvec4 goto half highp hvec2 hvec3 hvec4 "
    "if iimage1D iimage1DArray iimage2D iimage2DArray iimage2DMS iimage2DMSArray iimage2DRect iimage3D "
    "iimageBuffer iimageCube iimageCubeArray image1D image1DArray image1DArrayShadow image1DShadow image2D "
    "image2DArray image2DArrayShadow image2DMS image2DMSArray image2DRect image2DShadow image3D "
    "imageBuffer imageCube imageCubeArray in inline inout input int interface invariant isampler1D "
    "isampler1DArray isampler2D isampler2DArray isampler2DMS isampler2DMSArray isampler2DRect isampler3D "
    "isamplerBuffer isamplerCube isamplerCubeArray ivec2 ivec3 ivec4 layout length long lowp mat2 mat2x2 "
    "mat2x3 mat2x4 mat3 mat3x2 mat3x3 mat3x4 mat4 mat4x2 mat4x3 mat4x4 mediump namespace noinline "
    "nonprivate noperspective out output packed partition patch precise precision public "
    "queuefamilycoherent readonly resource restrict return row_major sample sampler sampler1D "
    "sampler1DArray sampler1DArrayShadow sampler1DShadow sampler2D sampler2DArray sampler2DArrayShadow "
    "sampler2DMS sampler2DMSArray sampler2DRect sampler2DRectShadow sampler2DShadow sampler3D "
    "sampler3DRect samplerBuffer samplerCube samplerCubeArray samplerCubeArrayShadow samplerCubeShadow "
    "samplerExternalOES samplerShadow shadercallcoherent shared short sizeof smooth static struct "
    "subgroupcoherent subroutine superp switch template this true typedef uimage1D uimage1DArray uimage2D "
    "uimage2DArray uimage2DMS uimage2DMSArray uimage2DRect uimage3D uimageBuffer uimageCube "
    "uimageCubeArray uint uniform union unsigned usampler1D usampler1DArray usampler2D usampler2DArray "
    "usampler2DMS usampler2DMSArray usampler2DRect usampler3D usamplerBuffer usamplerCube "
    "usamplerCubeArray using uvec2 uvec3 uvec4 varying vec2 vec3 vec4 void volatile VULKAN while "
    "workgroupcoherent writeonly "};

/// ES forbids redeclaring any built-in function, whether or not the shader calls it. glslang and Mesa
/// count their extensions' functions too, enabled or not.
constexpr backend::WordSet kBuiltins{
    "abs absoluteDifference acos acosh addSaturate all allInvocations allInvocationsEqual any "
    "anyInvocation asin asinh atan atanh atomicAdd atomicAnd atomicCompSwap atomicCounter "
    "atomicCounterDecrement atomicCounterIncrement atomicExchange atomicLoad atomicMax atomicMin atomicOr "
    "atomicStore atomicXor average averageRounded barrier beginInvocationInterlockARB bitCount "
    "bitfieldExtract bitfieldInsert bitfieldReverse ceil clamp controlBarrier cos cosh countLeadingZeros "
    "countTrailingZeros cross debugPrintfEXT degrees determinant dFdx dFdxCoarse dFdxFine dFdy dFdyCoarse "
    "dFdyFine distance dot doubleBitsToInt64 doubleBitsToUint64 EmitStreamVertex EmitVertex "
    "endInvocationInterlockARB EndPrimitive EndStreamPrimitive equal exp exp2 faceforward findLSB findMSB "
    "float16BitsToInt16 float16BitsToUint16 floatBitsToInt floatBitsToUint floor fma fract frexp "
    "ftransform fwidth fwidthCoarse fwidthFine greaterThan greaterThanEqual groupMemoryBarrier "
    "halfBitsToInt16 halfBitsToUint16 halhBitsToInt16 helperInvocationEXT imageAtomicAdd imageAtomicAnd "
    "imageAtomicCompSwap imageAtomicExchange imageAtomicLoad imageAtomicMax imageAtomicMin imageAtomicOr "
    "imageAtomicStore imageAtomicXor imageLoad imageSamples imageSize imageStore imulExtended "
    "int16BitsToFloat16 int16BitsToHalf int64BitsToDouble intBitsToFloat interpolateAtCentroid "
    "interpolateAtOffset interpolateAtSample inverse inversesqrt isinf isnan ldexp lessThan lessThanEqual "
    "log log2 main matrixCompMult max memoryBarrier memoryBarrierAtomicCounter memoryBarrierBuffer "
    "memoryBarrierImage memoryBarrierShared min mix mod modf multiply32x16 noise1 noise2 noise3 noise4 "
    "normalize not notEqual outerProduct pack16 pack32 pack64 packDouble2x32 packFloat2x16 packHalf2x16 "
    "packInt2x16 packInt2x32 packInt4x16 packSnorm2x16 packSnorm4x8 packUint2x16 packUint2x32 packUint4x16 "
    "packUnorm2x16 packUnorm4x8 pow radians reflect refract refract_base_vertex refract_canvas_height "
    "refract_first_instance refract_group_count refract_output refract_output_width refract_to_texture "
    "round roundEven shadow1D shadow2D shadow2DEXT shadow2DProjEXT sign sin sinh smoothstep sqrt step "
    "subgroupAdd subgroupAll subgroupAllEqual subgroupAnd subgroupAny subgroupBarrier subgroupBroadcast "
    "subgroupBroadcastFirst subgroupElect subgroupInverseBallot subgroupMax subgroupMin subgroupMul "
    "subgroupOr subgroupXor subtractSaturate tan tanh texelFetch texelFetchOffset texture texture1D "
    "texture2D texture2DGradEXT texture2DLod texture2DLodEXT texture2DProj texture2DProjGradEXT "
    "texture2DProjLod texture2DProjLodEXT texture3D texture3DLod texture3DProj texture3DProjLod "
    "textureCube textureCubeGradEXT textureCubeLod textureCubeLodEXT textureGather textureGatherOffset "
    "textureGatherOffsets textureGrad textureGradOffset textureLod textureLodOffset textureOffset "
    "textureProj textureProjGrad textureProjGradOffset textureProjLod textureProjLodOffset "
    "textureProjOffset textureQueryLevels textureQueryLod textureSamples textureSize transpose trunc "
    "uaddCarry uint16BitsToFloat16 uint16BitsToHalf uint64BitsToDouble uintBitsToFloat umulExtended "
    "unpack16 unpack32 unpack8 unpackDouble2x32 unpackFloat2x16 unpackHalf2x16 unpackInt2x16 unpackInt2x32 "
    "unpackInt4x16 unpackSnorm2x16 unpackSnorm4x8 unpackUint2x16 unpackUint2x32 unpackUint4x16 "
    "unpackUnorm2x16 unpackUnorm4x8 usubBorrow "};

constexpr string_view kReservedPrefixes[] = {"gl_",
                                             "GL_",
                                             "webgl_",
                                             "_webgl_",
                                             "REFRACT_OVERRIDE_",
                                             "subgroupBallot",
                                             "subgroupClustered",
                                             "subgroupExclusive",
                                             "subgroupInclusive",
                                             "subgroupMemoryBarrier",
                                             "subgroupPartition",
                                             "subgroupQuad",
                                             "subgroupShuffle"};

string_view prefix_of(Scalar scalar) {
  return scalar == Scalar::Bool ? "b" : scalar == Scalar::I32 ? "i" : scalar == Scalar::U32 ? "u" : "";
}

string_view bitcast_spelling(Scalar from, Scalar to) {
  if (from == Scalar::F32) return to == Scalar::I32 ? "floatBitsToInt" : "floatBitsToUint";
  if (to == Scalar::F32) return from == Scalar::I32 ? "intBitsToFloat" : "uintBitsToFloat";
  return "$T($0)";
}

string_view vector_spelling(const Inst* inst) {
  const bool is_logical = inst->type->scalar == Scalar::Bool;
  switch (inst->op) {
    case Op::Not: return is_logical ? "not" : "";
    case Op::Xor: return is_logical ? "notEqual" : "";
    case Op::Equal: return "equal";
    case Op::NotEqual: return "notEqual";
    case Op::Less: return "lessThan";
    case Op::LessEqual: return "lessThanEqual";
    case Op::Greater: return "greaterThan";
    case Op::GreaterEqual: return "greaterThanEqual";
    case Op::Select: return inst->operand(0)->type->is(TypeKind::Vector) ? "mix($2, $1, $0)" : "";
    default: return {};
  }
}

}  // namespace

constexpr backend::NamingRules kNamingRules{&kKeywords, &kBuiltins, kReservedPrefixes};

void append_type_name(Text& out, const Type* type) {
  if (type->is(TypeKind::Void)) {
    out << "void";
  } else if (type->is(TypeKind::Scalar)) {
    const Scalar scalar = type->scalar;
    out << (scalar == Scalar::Bool  ? "bool"
            : scalar == Scalar::I32 ? "int"
            : scalar == Scalar::U32 ? "uint"
                                    : "float");
  } else if (type->is(TypeKind::Vector)) {
    out << prefix_of(type->scalar) << "vec" << type->count;
  } else if (type->is(TypeKind::Matrix)) {
    out << "mat" << type->count;
    if (type->element->count != type->count) out << 'x' << type->element->count;
  } else {
    const ResourceShape& shape = type->shape;
    out << prefix_of(type->element->scalar) << (shape.is_writable ? "image" : "sampler")
        << (shape.dimension == Dimension::Cube ? "Cube"
            : shape.dimension == Dimension::D3 ? "3D"
                                               : "2D")
        << (shape.is_multisampled ? "MS" : "") << (shape.is_arrayed ? "Array" : "")
        << (shape.is_comparison ? "Shadow" : "");
  }
}

string_view spelling_of(const Inst* inst, Version version) {
  const bool has_derivative_control = version == Version::V450;
  switch (inst->op) {
    case Op::Bitcast: return bitcast_spelling(inst->operand(0)->type->scalar, inst->type->scalar);
    case Op::Saturate: return "clamp($0, 0.0, 1.0)";
    case Op::Round: return "roundEven";
    case Op::Frac: return "fract";
    case Op::Rsqrt: return "inversesqrt";
    case Op::Atan2: return "atan";
    case Op::Lerp: return "mix";
    case Op::IsNan: return "isnan";
    case Op::IsInf: return "isinf";
    case Op::FaceForward: return "faceforward";
    case Op::ArrayLength: return "uint($0.length())";
    case Op::AtomicAdd: return "atomicAdd";
    case Op::AtomicAnd: return "atomicAnd";
    case Op::AtomicOr: return "atomicOr";
    case Op::AtomicXor: return "atomicXor";
    case Op::AtomicMin: return "atomicMin";
    case Op::AtomicMax: return "atomicMax";
    case Op::AtomicExchange: return "atomicExchange";
    case Op::AtomicCompareExchange: return "atomicCompSwap";
    case Op::Ddx: return "dFdx";
    case Op::Ddy: return "dFdy";
    case Op::DdxCoarse: return has_derivative_control ? "dFdxCoarse" : "dFdx";
    case Op::DdyCoarse: return has_derivative_control ? "dFdyCoarse" : "dFdy";
    case Op::DdxFine: return has_derivative_control ? "dFdxFine" : "dFdx";
    case Op::DdyFine: return has_derivative_control ? "dFdyFine" : "dFdy";
    case Op::Fwidth: return "fwidth";
    default: break;
  }
  // The other intrinsics have HLSL's names.
  if (inst->op >= Op::Transpose && inst->op <= Op::FaceForward) return info(inst->op).text;
  return inst->type->is(TypeKind::Vector) ? vector_spelling(inst) : string_view();
}

}  // namespace refract::glsl
