cbuffer Frame {
  float scale;
  float bias;
};

[shader("pixel")]
float4 main(float x : X) : SV_Target {
  return x * scale + bias;
}
