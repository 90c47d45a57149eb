// Shows one value from each awkward place in a constant buffer, a structured buffer and a vertex.
struct Light {
  float3 color;
  bool is_on;
  float2x3 basis;
};

cbuffer Frame : register(b0) {
  float weights[3];
  float after_array;
  float3x3 by_columns;
  float after_matrix;
  row_major float2x2 by_rows[2];
  Light sun[2];
  int last;
};
StructuredBuffer<Light> Lights : register(t0);

struct Varyings {
  float4 position : SV_Position;
  float shade : SHADE;
};

[shader("vertex")]
Varyings VSMain(float3 unused : NORMAL, float2 corner : POSITION, uint shade : COLOR) {
  Varyings result = {corner, 0, 1, shade};
  return result;
}

[shader("pixel")]
float4 PSMain(Varyings input) : SV_Target {
  const float values[] = {
      weights[1],       weights[2],         after_array,    by_columns[0][2],
      by_columns[2][1], after_matrix,       by_rows[1][0][1], sun[1].basis[1][0],
      sun[1].is_on,     Lights[1].color.z,  Lights[1].basis[0][2], last + input.shade};
  const uint first = uint(input.position.x) * 4;
  return float4(values[first], values[first + 1], values[first + 2], values[first + 3]) / 255;
}
