// targets: wgsl
Texture2DMSArray<float4> Layers;
RWStructuredBuffer<float4> Out;

[numthreads(1, 1, 1)]
void main() {
  Out[0] = Layers.Load(int3(0, 0, 1), 0);  // error: [multisampled-array]
}
