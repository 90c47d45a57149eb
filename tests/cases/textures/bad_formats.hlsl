[[vk::image_format("rgba9")]] RWTexture2D<float4> Color;  // error: 'rgba9', given to 'Color', is not an image format [unknown-image-format]
[[vk::image_format("r32f")]] RWTexture2D<uint> Ids;       // error: [image-format-mismatch]
[[vk::image_format("r32ui")]] RWTexture2D<int> Signs;     // error: cannot hold the signed elements

[numthreads(1, 1, 1)]
void main(uint2 id : SV_DispatchThreadID) {
  Color[id] = Ids[id] + Signs[id];
}
