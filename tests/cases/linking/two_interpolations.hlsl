// Each pixel shader gets the interpolation that it asks for.
// reflection entryPoints.vertex.outputs: [{}, {"location": 0, "interpolation": "perspective"}, {"location": 1, "interpolation": "flat"}]
// reflection entryPoints.faceted.inputs.0: {"location": 1}
[shader("vertex")]
void vertex(float4 place : POSITION, out float4 position : SV_Position, out float4 color : COLOR) {
  position = color = place;
}

[shader("pixel")]
float4 shaded(float4 color : COLOR) : SV_Target { return color; }

[shader("pixel")]
float4 faceted(nointerpolation float4 color : COLOR) : SV_Target { return color; }
