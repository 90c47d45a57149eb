// Instanced sprites cut from an atlas. Draw four vertices, as a strip, for each sprite.

cbuffer Camera : register(b0) {
  float4x4 ViewProjection;
  float2 AtlasSize;
};

struct Sprite {
  float2 center;
  float2 size;
  float4 cell;  // Left, top, width and height in the atlas, in texels.
  float angle;
  float3 tint;
};

StructuredBuffer<Sprite> Sprites : register(t0);
Texture2D Atlas : register(t1);
SamplerState AtlasSampler : register(s0);

struct Varyings {
  float4 position : SV_Position;
  float2 uv : TEXCOORD0;
  float3 tint : COLOR0;
};

float2 rotate(float2 v, float angle) {
  float s, c;
  sincos(angle, s, c);
  return float2(c * v.x - s * v.y, s * v.x + c * v.y);
}

[shader("vertex")]
Varyings VSMain(uint vertex : SV_VertexID, uint instance : SV_InstanceID) {
  Sprite sprite = Sprites[instance];
  float2 corner = float2(vertex & 1, vertex >> 1);
  float2 world = sprite.center + rotate((corner - 0.5) * sprite.size, sprite.angle);

  Varyings result;
  result.position = mul(ViewProjection, float4(world, 0, 1));
  result.uv = (sprite.cell.xy + corner * sprite.cell.zw) / AtlasSize;
  result.tint = sprite.tint;
  return result;
}

[shader("pixel")]
float4 PSMain(Varyings input) : SV_Target {
  float4 color = Atlas.Sample(AtlasSampler, input.uv);
  clip(color.a - 0.01);
  return float4(color.rgb * input.tint, color.a);
}
