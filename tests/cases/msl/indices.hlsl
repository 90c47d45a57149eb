// Indices follow the registers of all that is declared, whatever this entry point uses.
// targets: msl
// flags: -T vs_6_0
RWStructuredBuffer<uint> Queue : register(u0);
StructuredBuffer<float4> Bones : register(t3);
Texture2D Unused : register(t0);
Texture2D Heights[3] : register(t4);
SamplerState Smooth : register(s1);
SamplerState Sharp : register(s0);
cbuffer Camera : register(b0) { float4 Eye; };

// reflection entryPoints.main.msl: {"name": "main_", "firstVertexBuffer": 23, "bufferSizes": {"buffer": 3, "of": [1]}}
// reflection entryPoints.main.msl.vertexBuffers.0.attributes.0: {"attribute": 0, "format": "uint32"}
// reflection entryPoints.main.bindings.Camera.msl: {"buffer": 0}
// reflection entryPoints.main.bindings.Bones.msl: {"buffer": 1}
// reflection entryPoints.main.bindings.3: {"element": 2, "msl": {"texture": 3, "type": "texture2d<float>"}}
// reflection entryPoints.main.bindings.Smooth.msl: {"sampler": 1}
// msl contains: array<texture2d<float>, 3> Heights [[texture(1)]]
float4 main(uint bone : BONE) : SV_Position { return Eye + Bones[bone] + Heights[bone].SampleLevel(Smooth, 0, 0); }
