cbuffer Frame {
  float scale;
  int bias;
};

[shader("pixel")]
float4 main(float x : X) : SV_Target {
  return x * scale + bias;
}
