// targets: msl
Texture2D Map;
SamplerState Many[16];
SamplerState Extra;  // error: no sampler index is left for 'Extra': Metal has 16 to give [msl-limit]
RWStructuredBuffer<float4> Out;

[numthreads(1, 1, 1)]
void main(uint i : SV_GroupIndex) { Out[0] = Map.SampleLevel(Many[i], 0, 0) + Map.SampleLevel(Extra, 0, 0); }
