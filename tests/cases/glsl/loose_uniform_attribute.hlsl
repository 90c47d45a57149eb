// targets: glsl
// flags: -T ps_6_0
struct Light {
  float2x3 turn;
  float3 color;
};
struct Host {
  Light lights[2];
  float u_time;
};
[[refract::loose_uniforms]] ConstantBuffer<Host> Loose;
cbuffer Own { float4 tint; };
// glsl contains: uniform float u_time;
// glsl contains: uniform LightUniform lights[2];
// glsl contains: mat3x2 turn;
// reflection entryPoints.main.bindings.Own.glsl: {"kind": "uniform-block", "name": "Own", "binding": 1}

float4 main(uint i : INDEX) : SV_Target {
  Host copy = Loose;
  return tint * copy.u_time + float4(Loose.lights[i].turn[1] + copy.lights[i].color, 0);
}
