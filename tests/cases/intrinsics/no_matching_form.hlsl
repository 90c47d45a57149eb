struct Light {
  float3 color;
};
Texture2D Map;
SamplerState Linear;
SamplerComparisonState Less;
ByteAddressBuffer Bytes;
RWStructuredBuffer<float> Out;

[numthreads(1, 1, 1)]
void main() {
  Light light = (Light)0;
  dot(light, light.color);      // error: no form of 'dot' takes (Light, float3) [no-matching-intrinsic]
  lerp(1, 2);                   // error: no form of 'lerp'
  cross(light.color.xy, 1);     // error: no form of 'cross'
  asuint(1.0l);                 // error: no form of 'asuint' takes (double)
  InterlockedAdd(Out[0], 1);    // error: no form of 'InterlockedAdd'
  Map.SampleLevel(Less, 0, 0);  // error: no form of 'SampleLevel'
  Map.Load(int2(0, 0));         // error: no form of 'Load' takes (int2)
  Map.SampelLevel(Linear, 0, 0);  // error: has no method 'SampelLevel' [no-such-method]
  // note@any: did you mean 'SampleLevel'?
  Bytes.Store(0, 1);            // error: 'ByteAddressBuffer' has no method 'Store'
  Map.Load<float>(0);           // error: [method-takes-no-type]
  Bytes.Load<SamplerState>(0);  // error: [not-raw-data]
}
