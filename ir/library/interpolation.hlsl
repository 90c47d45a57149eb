// Places within a pixel, and an input's value there.

// Direct3D's standard patterns for 1, 2, 4, 8 and 16 samples, in sixteenths of a pixel.
static const float2 sample_positions[31] = {
    0, 0, 4, 4, -4, -4, -2, -6, 6, -2, -6, 2, 2, 6,
    1, -3, -1, 3, 5, 1, -3, -5, -5, 5, -7, -1, 3, 7, 7, -7,
    1, 1, -1, -3, -3, 2, 4, -1, -5, -2, 2, 5, 5, 3, 3, -5, -2, 6, 0, -7, -4, -6, -6, 4, -8, 0, 7, -4, 6, 7, -7, -8};

float2 sample_position(uint count, uint index) {
  return sample_positions[index < count ? count - 1 + index : 0] / 16;
}

// The value, how `value * weight` changes across and down, and the same three of `weight`.
float4x4 plane_of(float4 value, float weight) {
  float4 weighted = value * weight;
  return float4x4(value, ddx_fine(weighted), ddy_fine(weighted), weight, ddx_fine(weight), ddy_fine(weight), 0);
}

float4 point_on_plane(float4x4 plane, float2 offset) {
  float growth = dot(plane[3].yz, offset);
  return plane[0] + (plane[1] * offset.x + plane[2] * offset.y - plane[0] * growth) / (plane[3].x + growth);
}

// The same as `plane_of`, for a value that was taken at a sample. `weight` was taken wherever `position` was.
float4x4 plane_through_sample(float4 value, float weight, float4 position, float2 place) {
  float2 slope = float2(ddx_fine(weight), ddy_fine(weight));
  float4x4 plane = plane_of(value, weight + dot(slope, place + 0.5 - frac(position.xy)));
  plane[0] = point_on_plane(plane, -place);
  plane[3].x -= dot(slope, place);
  return plane;
}

// No sample stands for the centre.
uint centroid_sample(uint coverage, uint count) {
  return countbits(coverage) >= count ? count : firstbitlow(coverage);
}
