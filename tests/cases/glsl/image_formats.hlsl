// targets: glsl-es310
RWTexture2D<float2> Implied;
// reflection entryPoints.main.bindings.Implied.glsl: {"format": "rgba32float", "access": "WRITE_ONLY"}

[numthreads(1, 1, 1)]
void main() { Implied[uint2(0, 0)] = 1; }
