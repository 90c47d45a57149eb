#ifndef LIGHTS
#define LIGHTS 1
#endif

cbuffer Lighting : register(b0) {
  float4 Directions[4];
  float Shade;
};

float4 PSMain(float3 normal : NORMAL) : SV_Target {
  float light = 0;
  for (int i = 0; i < LIGHTS; i++) light += saturate(dot(normal, Directions[i].xyz));
#if SHADOWS
  light *= Shade;
#endif
  return float4(light.xxx, 1);
}
