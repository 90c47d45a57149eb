// targets: glsl
// flags: -T ps_6_0 --loose-uniforms
struct Colored {
  float4 color;
};
struct Other {
  float4 other;
};
ConstantBuffer<Colored> First;
ConstantBuffer<Colored> Second;  // error(glsl): 'color' would be a loose uniform of both 'First' and 'Second' [loose-uniform-collision]
ConstantBuffer<Other> Many[2];   // error(glsl): [loose-uniform-array]
cbuffer Wide {
  double precise_time;  // error(glsl): [loose-uniform-type]
};

float4 main() : SV_Target { return First.color * (float)precise_time; }
