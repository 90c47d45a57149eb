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

// What follows takes Direct3D 12's numbers for filters, address modes and comparisons.

// The level to read, whose fraction blends in the next; and whether to blend texels.
float2 choose_level(float lod, uint filter, float2 range, uint levels) {
  lod = max(min(lod, range.y), range.x);
  float level = clamp(lod, 0, levels - 1);
  return float2(filter & 1 ? level : floor(level + 0.5), (filter & (lod > 0 ? 16 : 4)) != 0);
}

// One texel of a lookup, negative in the border, and its weight. `corner` has a bit for each axis.
float4 filter_tap(float3 coords, float3 size, uint corner, float blends, int3 offset, uint3 modes) {
  float3 position = coords * size - 0.5 * blends;
  float3 far = (corner & uint3(1, 2, 4)) != 0;
  float3 weights = abs(1 - far - frac(position) * blends);
  float3 texel = floor(position) + far + offset;
  float3 period = select(modes == 2, 2 * size, size);
  texel = select(modes <= 2, texel - period * floor((texel + 0.5) / period), texel);
  texel = select(modes == 2, min(texel, period - 1 - texel), select(modes == 5, max(texel, -1 - texel), texel));
  float3 inside = clamp(texel, 0, size - 1);
  return float4(select(and(modes == 4, inside != texel), -1, inside), weights.x * weights.y * weights.z);
}

// The same for a cube, as the direction of the texel's centre. Past an edge, that meets the next face.
float4 cube_tap(float3 direction, float3 size, uint corner, float blends) {
  float3 extent = abs(direction);
  bool3 major = extent.z >= max(extent.x, extent.y) ? bool3(0, 0, 1) : bool3(extent.x > extent.y, extent.x <= extent.y, 0);
  float3 on_face = direction / max(extent.x, max(extent.y, extent.z));
  float3 position = (on_face + 1) * 0.5 * size.x - 0.5 * blends;
  float3 far = (corner & uint3(1, major.x ? 1 : 2, 2)) != 0;
  float3 weights = select(major, 1, abs(1 - far - frac(position) * blends));
  float3 centre = (floor(position) + far + 0.5) * 2 / size.x - 1;
  return float4(select(major, on_face, centre), weights.x * weights.y * weights.z);
}

// A direction's place on its face, from 0 to 1 across and down, and the number of the face.
float3 cube_place(float3 direction) {
  float3 extent = abs(direction);
  float3 on_face = direction / max(extent.x, max(extent.y, extent.z));
  float3 place = extent.z >= max(extent.x, extent.y) ? float3(on_face.x * on_face.z, -on_face.y, 4 + (on_face.z < 0))
                 : extent.y >= extent.x              ? float3(on_face.x, on_face.z * on_face.y, 2 + (on_face.y < 0))
                                                     : float3(-on_face.z * on_face.x, -on_face.y, on_face.x < 0);
  return float3(0.5 * place.xy + 0.5, place.z);
}

int3 cube_texel(float3 direction, float2 size) {
  float3 place = cube_place(direction);
  return int3(clamp(place.xy * size, 0, size - 1), place.z);
}

// The direction of one of the four texels that a gather reads. Past an edge, that meets the next face.
float3 cube_gather_tap(float3 direction, float2 size, float2 corner) {
  float3 place = cube_place(direction);
  float2 at = (floor(place.xy * size - 0.5) + corner + 0.5) * 2 / size - 1;
  float side = 1 - 2 * (place.z % 2);
  return place.z < 2 ? float3(side, -at.y, -at.x * side) : place.z < 4 ? float3(at.x, side, at.y * side)
                                                                       : float3(at.x * side, -at.y, side);
}

float compare_depth(float reference, float depth, uint comparison, uint is_clamped) {
  if (is_clamped) reference = saturate(reference);
  return ((comparison - 1) & (reference < depth ? 1 : reference == depth ? 2 : 4)) != 0;
}

// `step` is the distance between two depths of a fixed-point format, to which `depth` would be rounded.
// A little over half of it allows for the rounding of floats.
bool is_hidden(float depth, float stored, uint comparison, float step) {
  return compare_depth(abs(depth - stored) <= 0.51 * step ? stored : depth, stored, comparison, 0) == 0;
}

// A filter's top bits choose the minimum or maximum in place of the average.
float4 add_tap(float4 total, float4 texel, float weight, uint filter, bool is_first) {
  if (filter < 256) return total + texel * weight;
  return is_first ? texel : filter < 384 ? min(total, texel) : max(total, texel);
}
