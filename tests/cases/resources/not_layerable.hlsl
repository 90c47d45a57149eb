// flags: --layered-array Volumes
Texture3D<float4> Volumes[2];  // error: [not-layerable]

[shader("pixel")]
float4 main() : SV_Target { return Volumes[0].Load(0); }
