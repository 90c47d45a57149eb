// Level selection and depth comparison, for targets whose samplers cannot do them as asked.

template <typename Vector>
float level_of_detail(Vector dx, Vector dy, Vector size) {
  Vector across = dx * size;
  Vector down = dy * size;
  // The floor keeps the logarithm finite, which shading languages assume.
  return 0.5 * log2(max(max(dot(across, across), dot(down, down)), 1e-37));
}

// How fast a direction's point on its cube face moves, where a face is two wide.
float3 face_gradient(float3 direction, float3 gradient) {
  float3 extent = abs(direction);
  float2 major = extent.z >= max(extent.x, extent.y) ? float2(direction.z, gradient.z)
                 : extent.y >= extent.x              ? float2(direction.y, gradient.y)
                                                     : float2(direction.x, gradient.x);
  return (gradient - direction * (major.y / major.x)) / major.x;
}

float cube_level_of_detail(float3 direction, float3 dx, float3 dy, float2 size) {
  return level_of_detail(face_gradient(direction, dx), face_gradient(direction, dy), 0.5 * size.xxx);
}

// `outcomes` is what the sampler gives a reference that is less than, equal to and greater than a depth.
float4 compare_depths(float reference, float4 depths, float3 outcomes) {
  return select(reference < depths, outcomes.x, select(reference == depths, outcomes.y, outcomes.z));
}

// `probes` compared -1, `depth` and 2 with `depth`. A fixed-point format clamps those to [0, 1],
// which hides one side at either end; the ordering comparisons give its opposite on the other.
float3 comparison_outcomes(float3 probes, float depth) {
  return float3(depth > 0.0 ? probes.x : 1.0 - probes.z, probes.y, depth < 1.0 ? probes.z : 1.0 - probes.x);
}

float blend_quad(float4 texels, float2 weight) {
  float2 columns = lerp(texels.xy, texels.zw, weight.y);
  return lerp(columns.x, columns.y, weight.x);
}
