// Tick Optimize, and step from build_ssa to leave_ssa.
float2 Resolution;
float Time;

struct Hit {
  float distance;
  int steps;
};

float scene(float3 p) {
  return length(frac(p) - 0.5) - 0.2;
}

Hit march(float3 origin, float3 direction, float relaxation) {
  Hit hit;
  hit.distance = 0;
  for (hit.steps = 0; hit.steps < 32; hit.steps++) {
    float gap = scene(origin + direction * hit.distance);
    if (gap < 0.002) break;
    // Constant propagation proves that this never runs.
    if (relaxation > 1) relaxation *= 0.9;
    hit.distance += gap * relaxation;
  }
  return hit;
}

[shader("vertex")]
float4 cover(uint id : SV_VertexID) : SV_Position {
  return float4(id == 1 ? 3 : -1, id == 2 ? 3 : -1, 0, 1);
}

[shader("pixel")]
float4 spheres(float4 position : SV_Position) : SV_Target {
  float2 p = (2 * position.xy - Resolution) / Resolution.y;
  Hit hit = march(float3(0.1, 0, Time * 0.3), normalize(float3(p, 1.5)), 1);
  return float4(float3(1, 0.6, 0.3) * exp(-0.35 * hit.distance) + float3(0, 0.002, 0.008) * hit.steps, 1);
}
