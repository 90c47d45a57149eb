// flags: -T vs_6_0
Texture2D Heights;
SamplerState Linear;

float4 main(float4 position : POSITION) : SV_Position {
  GroupMemoryBarrierWithGroupSync();                  // error: cannot synchronize a thread group
  clip(position.w);                                   // error: a vertex shader cannot discard a pixel [wrong-stage]
  position.x += ddx(position.y);                      // error: cannot take derivatives
  return position + Heights.Sample(Linear, position.xz);  // error: cannot choose a mip level
}
