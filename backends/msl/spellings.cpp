#include "backends/msl/spellings.h"

#include "backends/msl/make_texture_buffers.h"
#include "backends/msl/program.h"
#include "ir/resource.h"
#include "ir/texel_format.h"

namespace refract::msl {

using namespace ir;

namespace {

/// C++'s and Metal's keywords, the library's macros, and the types that a struct's members may have.
constexpr backend::WordSet kKeywords{
    "alignas alignof and and_eq asm auto bitand bitor break case catch char16_t char32_t class compl const "
    "const_cast constexpr continue decltype default delete do double dynamic_cast else enum explicit export "
    "extern false for friend goto if inline main mutable namespace new noexcept not not_eq nullptr operator "
    "or or_eq private protected public register reinterpret_cast return signed sizeof static static_assert "
    "static_cast struct switch template this thread_local throw true try typedef typeid typename typeof "
    "union unsigned using virtual void volatile wchar_t while xor xor_eq kernel vertex fragment device "
    "constant thread threadgroup threadgroup_imageblock ray_data object_data coherent array atomic_int "
    "atomic_uint assert defined offsetof NULL INFINITY NAN MAXFLOAT MAXHALF MAXBFLOAT HUGE_VALF HUGE_VALH "
    "CHAR_BIT FP_ILOGB0 FP_ILOGBNAN is_function_constant_defined _Alignas _Alignof _Atomic _Bool _Complex "
    "_Float16 _Generic _Imaginary _Nonnull _Noreturn _Nullable _Pragma _Static_assert _Thread_local bool "
    "bool2 bool3 bool4 char char2 char3 char4 uchar uchar2 uchar3 uchar4 short short2 short3 short4 ushort "
    "ushort2 ushort3 ushort4 int int2 int3 int4 uint uint2 uint3 uint4 long long2 long3 long4 ulong ulong2 "
    "ulong3 ulong4 half half2 half3 half4 bfloat bfloat2 bfloat3 bfloat4 float float2 float3 float4 half2x2 "
    "half2x3 half2x4 half3x2 half3x3 half3x4 half4x2 half4x3 half4x4 float2x2 float2x3 float2x4 float3x2 "
    "float3x3 float3x4 float4x2 float4x3 float4x4 CHAR_MIN CHAR_MAX SCHAR_MIN SCHAR_MAX SHRT_MIN SHRT_MAX "
    "INT_MIN INT_MAX LONG_MIN LONG_MAX UCHAR_MAX USHRT_MAX UINT_MAX ULONG_MAX FLT_DIG FLT_EPSILON "
    "FLT_MANT_DIG FLT_MAX FLT_MAX_10_EXP FLT_MAX_EXP FLT_MIN FLT_MIN_10_EXP FLT_MIN_EXP FLT_RADIX "
    "FLT_DECIMAL_DIG DBL_DIG DBL_EPSILON DBL_MANT_DIG DBL_MAX DBL_MAX_10_EXP DBL_MAX_EXP DBL_MIN "
    "DBL_MIN_10_EXP DBL_MIN_EXP DBL_RADIX DBL_DECIMAL_DIG HALF_DIG HALF_EPSILON HALF_MANT_DIG HALF_MAX "
    "HALF_MAX_10_EXP HALF_MAX_EXP HALF_MIN HALF_MIN_10_EXP HALF_MIN_EXP HALF_RADIX HALF_DECIMAL_DIG M_E_F "
    "M_E_H M_LOG2E_F M_LOG2E_H M_LOG10E_F M_LOG10E_H M_LN2_F M_LN2_H M_LN10_F M_LN10_H M_PI_F M_PI_H "
    "M_PI_2_F M_PI_2_H M_PI_4_F M_PI_4_H M_1_PI_F M_1_PI_H M_2_PI_F M_2_PI_H M_2_SQRTPI_F M_2_SQRTPI_H "
    "M_E_BF M_LOG2E_BF M_LOG10E_BF M_LN2_BF M_LN10_BF M_PI_BF M_PI_2_BF M_PI_4_BF M_1_PI_BF M_2_PI_BF "
    "M_2_SQRTPI_BF M_SQRT2_BF M_SQRT1_2_BF HUGE_VALBF M_SQRT2_F M_SQRT2_H M_SQRT1_2_F M_SQRT1_2_H "};

/// What `using namespace metal` brings in.
constexpr backend::WordSet kBuiltins{
    "metal fast precise raytracing size_t ptrdiff_t intptr_t uintptr_t int8_t uint8_t int16_t uint16_t "
    "int32_t uint32_t int64_t uint64_t double2 double3 double4 vec matrix as_type array_ref abs absdiff "
    "acos acosh addsat all any asin asinh atan atan2 atanh ceil clamp clz copysign cos cosh cospi cross ctz "
    "determinant dfdx dfdy discard_fragment distance distance_squared divide dot exp exp10 exp2 "
    "extract_bits fabs faceforward fdim floor fma fmax fmax3 fmedian3 fmin fmin3 fmod fract frexp fwidth "
    "get_num_samples get_sample_position hadd ilogb insert_bits isfinite isinf isnan isnormal isordered "
    "isunordered ldexp length length_squared log log10 log2 mad24 madhi madsat max max3 median3 min min3 "
    "mix modf mul24 mulhi nextafter normalize popcount pow powr reflect refract reverse_bits rhadd rint "
    "rotate round rsqrt saturate select sign signbit sin sincos sinh sinpi smoothstep sqrt step subsat tan "
    "tanh tanpi transpose trunc access address bias border_color compare_func component coord filter "
    "gradient2d gradient3d gradientcube level lod_clamp mag_filter max_anisotropy min_filter min_lod_clamp "
    "mip_filter r_address reduction s_address sampler sparse_color t_address texture1d texture1d_array "
    "texture2d texture2d_array texture2d_ms texture2d_ms_array texture3d texture_buffer texturecube "
    "texturecube_array depth2d depth2d_array depth2d_ms depth2d_ms_array depthcube depthcube_array "
    "is_null_texture atomic atomic_bool atomic_float atomic_ulong atomic_compare_exchange_weak_explicit "
    "atomic_exchange_explicit atomic_fetch_add_explicit atomic_fetch_and_explicit atomic_fetch_max_explicit "
    "atomic_fetch_min_explicit atomic_fetch_or_explicit atomic_fetch_sub_explicit atomic_fetch_xor_explicit "
    "atomic_load_explicit atomic_max_explicit atomic_min_explicit atomic_store_explicit atomic_thread_fence "
    "mem_flags threadgroup_barrier quad_vote quad_broadcast quad_broadcast_first quad_active_threads_mask "
    "quad_all quad_and quad_any quad_ballot quad_is_first quad_is_helper_thread quad_max quad_min quad_or "
    "quad_product quad_sum quad_xor interleave deinterleave block_color r8unorm r8snorm "
    "r16unorm r16snorm rg8unorm rg8snorm rg16unorm rg16snorm rgba8unorm srgba8unorm rgba8snorm rgba16unorm "
    "rgba16snorm rgb10a2 rg11b10f rgb9e5 command_buffer compute_command render_command "
    "render_pipeline_state compute_pipeline_state primitive_type imageblock interpolant interpolation mesh "
    "mesh_grid_properties patch_control_point topology uniform make_uniform visible_function_table tensor "
    "extents numeric_limits conditional decay declval enable_if integral_constant true_type false_type "
    "is_same is_signed is_unsigned is_vector is_scalar is_array is_const is_empty is_function is_integral "
    "is_pointer rank packed_bool2 packed_bool3 packed_bool4 packed_char2 packed_char3 packed_char4 "
    "packed_uchar2 packed_uchar3 packed_uchar4 packed_short2 packed_short3 packed_short4 packed_ushort2 "
    "packed_ushort3 packed_ushort4 packed_int2 packed_int3 packed_int4 packed_uint2 packed_uint3 "
    "packed_uint4 packed_long2 packed_long3 packed_long4 packed_ulong2 packed_ulong3 packed_ulong4 "
    "packed_half2 packed_half3 packed_half4 packed_bfloat2 packed_bfloat3 packed_bfloat4 packed_float2 "
    "packed_float3 packed_float4 packed_vec "};

constexpr string_view kReservedPrefixes[] = {
    "METAL_",       "simd_",        "simdgroup_",   "memory_order",   "memory_coherence",
    "thread_scope", "quad_shuffle", "quad_prefix_", "pack_float_to_", "pack_half_to_",
    "unpack_unorm", "unpack_snorm", "BFLT_"};

/// Fast math's `tanh` overflows to NaN, and its `atan2` is undefined on an axis.
string_view precise_function(const Module& module, const Inst* inst) {
  if (inst->type->scalar != Scalar::F32) return {};
  if (inst->op == Op::Tanh) return "precise::tanh";
  if (inst->op == Op::Atan2) return "precise::atan2";
  if (!inst->is_precise && !module.options.is_ieee_strict) return {};
  switch (inst->op) {
    case Op::Divide: return inst->type->is_scalar_or_vector() ? "precise::divide" : "";
    case Op::Sqrt: return "precise::sqrt";
    case Op::Rsqrt: return "precise::rsqrt";
    case Op::Min: return "precise::fmin";
    case Op::Max: return "precise::fmax";
    case Op::Saturate: return "precise::saturate";
    default: return {};
  }
}

string_view barrier(const Module& module, u32 flags) {
  constexpr string_view kMemory[] = {
      "mem_flags::mem_none", "mem_flags::mem_threadgroup", "mem_flags::mem_device | mem_flags::mem_texture",
      "mem_flags::mem_threadgroup | mem_flags::mem_device | mem_flags::mem_texture"};
  const string_view memory = kMemory[flags & (kGroupMemory | kDeviceMemory)];
  if (flags & kGroupSync) return format(module.arena, "threadgroup_barrier({})", memory);
  if (module.options.msl_version < kHasMemoryModel)
    return format(module.arena, "simdgroup_barrier({})", memory);
  return format(module.arena, "atomic_thread_fence({}, memory_order_seq_cst, thread_scope_{})", memory,
                flags & kDeviceMemory ? "device" : "threadgroup");
}

bool is_packed_member(Value* pointer) {
  const Inst* access = pointer->as(Op::Access);
  if (!access || !access->operand(0)->type->element->is(TypeKind::Struct)) return false;
  return access->operand(0)->type->element->members[constant_of(access->operand(1))->bits].is_packed;
}

/// Whether it picks a constant buffer, or another that holds one struct, out of an array of pointers.
bool picks_struct_buffer(const Inst* access) {
  const Global* buffers = access->operand(0)->as<Global>();
  return buffers && array_length(*buffers) > 0 && access->type->element->is(TypeKind::Struct);
}

string_view cooperative_function(Op op) {
  switch (op) {
    case Op::AtomicAdd: return "atomic_fetch_add_explicit(&$0, $1, memory_order_relaxed)";
    case Op::AtomicAnd: return "atomic_fetch_and_explicit(&$0, $1, memory_order_relaxed)";
    case Op::AtomicOr: return "atomic_fetch_or_explicit(&$0, $1, memory_order_relaxed)";
    case Op::AtomicXor: return "atomic_fetch_xor_explicit(&$0, $1, memory_order_relaxed)";
    case Op::AtomicMin: return "atomic_fetch_min_explicit(&$0, $1, memory_order_relaxed)";
    case Op::AtomicMax: return "atomic_fetch_max_explicit(&$0, $1, memory_order_relaxed)";
    case Op::AtomicExchange: return "atomic_exchange_explicit(&$0, $1, memory_order_relaxed)";
    case Op::AtomicLoad: return "atomic_load_explicit(&$0, memory_order_relaxed)";
    case Op::AtomicStore: return "atomic_store_explicit(&$0, $1, memory_order_relaxed)";
    case Op::Ddx:
    case Op::DdxCoarse:
    case Op::DdxFine: return "dfdx";
    case Op::Ddy:
    case Op::DdyCoarse:
    case Op::DdyFine: return "dfdy";
    case Op::Fwidth: return "fwidth";
    case Op::WaveIsFirstLane: return "simd_is_first";
    case Op::WaveAny: return "simd_any";
    case Op::WaveAll: return "simd_all";
    case Op::WaveReadFirst: return "simd_broadcast_first";
    case Op::WaveReadAt: return "simd_shuffle($0, ushort($1))";
    case Op::WaveSum: return "simd_sum";
    case Op::WaveProduct: return "simd_product";
    case Op::WaveMin: return "simd_min";
    case Op::WaveMax: return "simd_max";
    case Op::WaveAnd: return "simd_and";
    case Op::WaveOr: return "simd_or";
    case Op::WaveXor: return "simd_xor";
    case Op::WavePrefixSum: return "simd_prefix_exclusive_sum";
    case Op::WavePrefixProduct: return "simd_prefix_exclusive_product";
    case Op::QuadReadAt: return "quad_shuffle($0, ushort($1))";
    case Op::QuadSwapX: return "quad_shuffle_xor($0, 1)";
    case Op::QuadSwapY: return "quad_shuffle_xor($0, 2)";
    case Op::QuadSwapDiagonal: return "quad_shuffle_xor($0, 3)";
    case Op::Discard: return "discard_fragment";
    case Op::IsHelperLane: return "simd_is_helper_thread";
    default: return {};
  }
}

}  // namespace

backend::NamingRules naming_rules() { return {&kKeywords, &kBuiltins, kReservedPrefixes}; }

string_view scalar_name(Scalar scalar) {
  constexpr string_view kNames[] = {"bool", "short", "ushort", "int",  "uint",
                                    "long", "ulong", "half",   "float"};
  assert(scalar != Scalar::F64);
  return kNames[static_cast<u8>(scalar)];
}

string_view spelling_of(const Module& module, const Inst* inst) {
  if (const string_view function = precise_function(module, inst); !function.empty()) return function;
  const Type* first = inst->operands.empty() ? nullptr : inst->operand(0)->type;
  const bool has_other_lanes = inst->type->is(TypeKind::Vector) && size_of(inst->type->scalar) != 4;
  switch (inst->op) {
    case Op::Access: return picks_struct_buffer(inst) ? "(*$0[$1])" : "";
    case Op::Load: return is_packed_member(inst->operand(0)) ? "$T($0)" : "";
    case Op::Bitcast:
      return is_integer(first->scalar) && is_integer(inst->type->scalar) && first->count == inst->type->count
                 ? "$T($0)"
                 : "as_type<$T>($0)";
    case Op::Select: return first->is(TypeKind::Vector) ? "select($2, $1, $0)" : "";
    case Op::Remainder: return is_float(first->scalar) ? "fmod" : "";
    case Op::ShiftLeft: return has_other_lanes ? "$0 << $T($1)" : "";
    case Op::ShiftRight: return has_other_lanes ? "$0 >> $T($1)" : "";
    case Op::Round: return "rint";
    case Op::Frac: return "fract";
    case Op::Lerp: return "mix";
    case Op::FaceForward: return "faceforward";
    case Op::CountBits: return first == inst->type ? "popcount" : "$T(popcount($0))";
    case Op::Barrier: return barrier(module, inst->immediate);
    default: break;
  }
  // The other intrinsics have the names that the IR gives them.
  return inst->op >= Op::Transpose && inst->op <= Op::FaceForward ? info(inst->op).text
                                                                  : cooperative_function(inst->op);
}

void append_handle_type(Text& out, const Module& module, const Global& global) {
  const Type* type = innermost_element(global.type);
  if (type->is(TypeKind::Sampler)) {
    out << "sampler";
    return;
  }
  constexpr string_view kDimensions[] = {"_buffer", "2d", "3d", "cube"};
  const ResourceShape& shape = type->shape;
  const TextureUse& use = global.resource->texture_use;
  out << (use.sample_type == SampleType::Depth ? "depth" : "texture")
      << kDimensions[static_cast<u8>(shape.dimension)] << (shape.is_multisampled ? "_ms" : "")
      << (shape.is_arrayed ? "_array<" : "<")
      << scalar_name(use.sample_type == SampleType::Depth ? Scalar::F32 : texel_scalar(type));
  if (shape.is_writable || is_texture_buffer(type)) {
    out << ", access::" << (!use.is_written ? "read" : use.is_read ? "read_write" : "write");
  }
  if (shape.is_writable && global.resource->is_globally_coherent &&
      module.options.msl_version >= kHasMemoryModel) {
    out << ", memory_coherence_device";
  }
  out << '>';
}

}  // namespace refract::msl
