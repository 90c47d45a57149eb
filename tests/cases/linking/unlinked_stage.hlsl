[shader("vertex")]
float4 vertex(out float2 uv : TEXCOORD) : SV_Position { return (uv = 0).xyxy; }

[shader("pixel")]
float4 linked(float2 uv : TEXCOORD) : SV_Target { return uv.xyxy; }

[shader("pixel")]
float4 apart(float4 color : COLOR) : SV_Target { return color; }  // warning: [unlinked-stage]
