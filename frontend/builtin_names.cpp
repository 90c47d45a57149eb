#include "frontend/builtin_names.h"

#include "frontend/spelling_index.h"

namespace refract {

namespace {

struct ScalarSpelling {
  string_view spelling;
  ScalarName name;
};

constexpr ScalarSpelling kScalars[] = {
    {"float", ScalarName::Float},
    {"uint", ScalarName::Uint},
    {"int", ScalarName::Int},
    {"bool", ScalarName::Bool},
    {"half", ScalarName::Half},
    {"double", ScalarName::Double},
    {"dword", ScalarName::Uint},
    {"int16_t", ScalarName::Int16},
    {"uint16_t", ScalarName::Uint16},
    {"int32_t", ScalarName::Int},
    {"uint32_t", ScalarName::Uint},
    {"int64_t", ScalarName::Int64},
    {"uint64_t", ScalarName::Uint64},
    {"float16_t", ScalarName::Float16},
    {"float32_t", ScalarName::Float32},
    {"float64_t", ScalarName::Double},
    {"min16float", ScalarName::Min16Float},
    {"min10float", ScalarName::Min16Float},
    {"min16int", ScalarName::Min16Int},
    {"min12int", ScalarName::Min16Int},
    {"min16uint", ScalarName::Min16Uint},
    {"int8_t4_packed", ScalarName::PackedBytes},
    {"uint8_t4_packed", ScalarName::PackedBytes},
};

constexpr BuiltinObject plain(string_view spelling, ObjectName name) { return {spelling, name}; }
constexpr BuiltinObject generic(string_view spelling, ObjectName name) { return {spelling, name, true}; }
constexpr BuiltinObject writable(string_view spelling, ObjectName name) {
  return {spelling, name, name != ObjectName::ByteAddressBuffer, true};
}
constexpr BuiltinObject ordered(string_view spelling, ObjectName name) {
  return {spelling, name, name != ObjectName::ByteAddressBuffer, true, true};
}

using enum ObjectName;

constexpr BuiltinObject kObjects[] = {
    plain("void", Void),
    plain("string", String),
    generic("vector", Vector),
    generic("matrix", Matrix),
    generic("Texture1D", Texture1D),
    generic("Texture1DArray", Texture1DArray),
    generic("Texture2D", Texture2D),
    generic("Texture2DArray", Texture2DArray),
    generic("Texture2DMS", Texture2DMS),
    generic("Texture2DMSArray", Texture2DMSArray),
    generic("SubpassInput", Texture2D),
    generic("SubpassInputMS", Texture2DMS),
    generic("Texture3D", Texture3D),
    generic("TextureCube", TextureCube),
    generic("TextureCubeArray", TextureCubeArray),
    writable("RWTexture1D", Texture1D),
    writable("RWTexture1DArray", Texture1DArray),
    writable("RWTexture2D", Texture2D),
    writable("RWTexture2DArray", Texture2DArray),
    writable("RWTexture3D", Texture3D),
    generic("Buffer", Buffer),
    writable("RWBuffer", Buffer),
    generic("StructuredBuffer", StructuredBuffer),
    writable("RWStructuredBuffer", StructuredBuffer),
    writable("AppendStructuredBuffer", AppendBuffer),
    writable("ConsumeStructuredBuffer", ConsumeBuffer),
    plain("ByteAddressBuffer", ByteAddressBuffer),
    writable("RWByteAddressBuffer", ByteAddressBuffer),
    generic("ConstantBuffer", ConstantBuffer),
    generic("TextureBuffer", TextureBuffer),
    plain("SamplerState", Sampler),
    plain("sampler", Sampler),
    plain("SamplerComparisonState", ComparisonSampler),
    ordered("RasterizerOrderedTexture1D", Texture1D),
    ordered("RasterizerOrderedTexture1DArray", Texture1DArray),
    ordered("RasterizerOrderedTexture2D", Texture2D),
    ordered("RasterizerOrderedTexture2DArray", Texture2DArray),
    ordered("RasterizerOrderedTexture3D", Texture3D),
    ordered("RasterizerOrderedBuffer", Buffer),
    ordered("RasterizerOrderedStructuredBuffer", StructuredBuffer),
    ordered("RasterizerOrderedByteAddressBuffer", ByteAddressBuffer),
    generic("RWTexture2DMS", Unsupported),
    generic("RWTexture2DMSArray", Unsupported),
    generic("FeedbackTexture2D", Unsupported),
    generic("FeedbackTexture2DArray", Unsupported),
    generic("InputPatch", Unsupported),
    generic("OutputPatch", Unsupported),
    generic("PointStream", Unsupported),
    generic("LineStream", Unsupported),
    generic("TriangleStream", Unsupported),
    generic("RayQuery", Unsupported),
    plain("RaytracingAccelerationStructure", Unsupported),
    plain("RayDesc", Unsupported),
    plain("BuiltInTriangleIntersectionAttributes", Unsupported),
    plain("RAY_FLAG", Unsupported),
    plain("COMMITTED_STATUS", Unsupported),
    plain("CANDIDATE_TYPE", Unsupported),
    plain("GlobalRootSignature", Unsupported),
    plain("LocalRootSignature", Unsupported),
    plain("StateObjectConfig", Unsupported),
    plain("SubobjectToExportsAssociation", Unsupported),
    plain("RaytracingShaderConfig", Unsupported),
    plain("RaytracingPipelineConfig", Unsupported),
    plain("RaytracingPipelineConfig1", Unsupported),
    plain("TriangleHitGroup", Unsupported),
    plain("ProceduralPrimitiveHitGroup", Unsupported),
    generic("DispatchNodeInputRecord", Unsupported),
    generic("RWDispatchNodeInputRecord", Unsupported),
    generic("GroupNodeInputRecords", Unsupported),
    generic("RWGroupNodeInputRecords", Unsupported),
    generic("ThreadNodeInputRecord", Unsupported),
    generic("RWThreadNodeInputRecord", Unsupported),
    generic("NodeOutput", Unsupported),
    generic("NodeOutputArray", Unsupported),
    generic("GroupNodeOutputRecords", Unsupported),
    generic("ThreadNodeOutputRecords", Unsupported),
    plain("EmptyNodeInput", Unsupported),
    plain("EmptyNodeOutput", Unsupported),
    plain("EmptyNodeOutputArray", Unsupported),
    // The effects framework.
    plain("texture", Unsupported),
    plain("Texture", Unsupported),
    plain("texture1D", Unsupported),
    plain("texture2D", Unsupported),
    plain("texture3D", Unsupported),
    plain("textureCUBE", Unsupported),
    plain("sampler1D", Unsupported),
    plain("sampler2D", Unsupported),
    plain("sampler3D", Unsupported),
    plain("samplerCUBE", Unsupported),
    plain("BlendState", Unsupported),
    plain("DepthStencilState", Unsupported),
    plain("DepthStencilView", Unsupported),
    plain("RasterizerState", Unsupported),
    plain("RenderTargetView", Unsupported),
    plain("ComputeShader", Unsupported),
    plain("DomainShader", Unsupported),
    plain("GeometryShader", Unsupported),
    plain("HullShader", Unsupported),
    plain("PixelShader", Unsupported),
    plain("VertexShader", Unsupported),
    plain("pixelshader", Unsupported),
    plain("vertexshader", Unsupported),
};

constexpr SpellingIndex kScalarIndex(kScalars);
constexpr SpellingIndex kObjectIndex(kObjects);

constexpr bool is_dimension(char c) { return c >= '1' && c <= '4'; }

}  // namespace

NumericName numeric_name(string_view spelling) {
  NumericName result;
  if (spelling.size() > 3 && is_dimension(spelling.back())) {
    result.columns = static_cast<u8>(spelling.back() - '0');
    spelling.remove_suffix(1);
    if (spelling.back() == 'x' && is_dimension(spelling[spelling.size() - 2])) {
      result.rows = static_cast<u8>(spelling[spelling.size() - 2] - '0');
      spelling.remove_suffix(2);
    }
  }
  const ScalarSpelling* scalar = kScalarIndex.find(spelling);
  if (!scalar) return {};
  result.scalar = scalar->name;
  return result;
}

const BuiltinObject* builtin_object(string_view spelling) { return kObjectIndex.find(spelling); }

List<BuiltinObject> builtin_objects() { return kObjects; }

}  // namespace refract
