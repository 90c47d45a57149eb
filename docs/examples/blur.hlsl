Texture2D<float> Source;
SamplerState Linear;
RWTexture2D<unorm float> Target;

[numthreads(2, 1, 1)]
void main(uint2 id : SV_DispatchThreadID) {
  Target[id] = Source.SampleLevel(Linear, float2(id.x + 0.5, 0.5) / float2(2, 1), 0);
}
