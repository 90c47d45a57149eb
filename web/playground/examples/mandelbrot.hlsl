// Neither WGSL nor GLSL ES has doubles or templates. The compiler supplies both.
float2 Resolution;

template <typename T>
float escape_time(vector<T, 2> c) {
  vector<T, 2> z = 0;
  for (int i = 0; i < 48; i++) {
    z = vector<T, 2>(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + c;
    if (float(z.x * z.x + z.y * z.y) > 4) return i / 48.0;
  }
  return 0;
}

[shader("vertex")]
float4 cover(uint id : SV_VertexID) : SV_Position {
  return float4(id == 1 ? 3 : -1, id == 2 ? 3 : -1, 0, 1);
}

[shader("pixel")]
float4 mandelbrot(float4 position : SV_Position) : SV_Target {
  float2 p = (2 * position.xy - Resolution) / Resolution.y;
  float t = escape_time<float>(p * 1.2 - float2(0.6, 0));  // Try <double>.
  return float4(sqrt(t), t, t * t + 0.2 * sign(t), 1);
}
