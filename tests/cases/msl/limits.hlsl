// targets: msl
groupshared float3 Wide[2049];  // error: 'Wide' goes past Metal's limit of 32768 bytes of threadgroup memory
RWStructuredBuffer<float3> Out;

[shader("compute")]
[numthreads(1, 1, 1)]
void reduce(uint i : SV_GroupIndex) { Out[0] = Wide[i]; }

[shader("vertex")]
float4 place([[vk::location(31)]] float4 at : POSITION) : SV_Position {  // error: limit of 31 vertex attributes
  return at;
}
