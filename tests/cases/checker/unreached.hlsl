// What no target has is harmless in a shared header, and behind a constant that is false.
RaytracingAccelerationStructure scene;
static const bool kTraces = false;
RWStructuredBuffer<float> Out;

float occlusion(float3 origin) {
  RayDesc ray = {origin, 0, float3(0, 1, 0), 100};
  RayQuery<RAY_FLAG_FORCE_OPAQUE> query;
  query.TraceRayInline(scene, RAY_FLAG_NONE, 0xff, ray);
  while (query.Proceed()) {}
  Texture2D mask = ResourceDescriptorHeap[query.CommittedInstanceID()];
  return query.CommittedStatus() == COMMITTED_TRIANGLE_HIT ? mask[uint2(0, 0)].x : 1;
}

[numthreads(1, 1, 1)]
void main() {
  float light = 3;
  if (kTraces) light *= occlusion(0);
  Out[0] = light;  // expect Out: f32 3
}
