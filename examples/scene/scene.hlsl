// Lit, textured, shadowed boxes, drawn as instances of one cube. The first pass draws their depths
// as the sun sees them, and the second draws the picture.

cbuffer Frame : register(b0) {
  row_major float4x4 CameraViewProjection;
  row_major float4x4 SunViewProjection;
  float3 ToSun;
  float CanvasHeight;
};

struct Box {
  float3 center;
  float angle;
  float3 halfSize;
  float3 tint;
};

StructuredBuffer<Box> Boxes : register(t0);
Texture2D Pattern : register(t1);
Texture2D<float> ShadowMap : register(t2);
SamplerState Smooth : register(s0);
SamplerComparisonState NoFarther : register(s1);

struct Vertex {
  float3 position : POSITION;
  float3 normal : NORMAL;
  float2 uv : TEXCOORD0;
};

struct Varyings {
  float4 position : SV_Position;
  float3 normal : NORMAL;
  float2 uv : TEXCOORD0;
  float3 inSunlight : TEXCOORD1;
  nointerpolation float3 tint : COLOR;
};

float3 turn(float3 v, float angle) {
  float s, c;
  sincos(angle, s, c);
  return float3(c * v.x + s * v.z, v.y, c * v.z - s * v.x);
}

float4 worldPosition(Vertex vertex, Box box) {
  return float4(box.center + turn(vertex.position * box.halfSize, box.angle), 1);
}

[shader("vertex")]
float4 ShadowVS(Vertex vertex, uint instance : SV_InstanceID) : SV_Position {
  return mul(SunViewProjection, worldPosition(vertex, Boxes[instance]));
}

[shader("pixel")]
void ShadowPS() {}

[shader("vertex")]
Varyings SceneVS(Vertex vertex, uint instance : SV_InstanceID) {
  Box box = Boxes[instance];
  float4 world = worldPosition(vertex, box);

  Varyings result;
  result.position = mul(CameraViewProjection, world);
  result.normal = turn(vertex.normal, box.angle);
  result.uv = vertex.uv * ceil(box.halfSize.x);
  float4 lifted = world + float4(0.04 * result.normal, 0);  // Keeps a face out of its own shadow.
  result.inSunlight = mul(SunViewProjection, lifted).xyz * float3(0.5, -0.5, 1) + float3(0.5, 0.5, 0);
  result.tint = box.tint;
  return result;
}

[shader("pixel")]
float4 ScenePS(Varyings input) : SV_Target {
  float3 albedo = Pattern.Sample(Smooth, input.uv).rgb * input.tint;
  float lit = ShadowMap.SampleCmpLevelZero(NoFarther, input.inSunlight.xy, input.inSunlight.z);
  float3 color = albedo * (0.3 + 0.8 * lit * saturate(dot(normalize(input.normal), ToSun)));
  float haze = 0.6 * pow(saturate(1 - input.position.y / CanvasHeight), 3);
  return float4(lerp(color, float3(0.55, 0.7, 0.9), haze), 1);
}
