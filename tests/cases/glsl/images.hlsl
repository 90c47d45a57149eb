// ES reads and writes most formats through two uniforms, and has no two-channel formats.
// targets: glsl-es310 glsl-450
RWTexture2D<float4> Color;    // texture Color: rgba32float 1x1 f32 1 2 3 4
RWTexture2DArray<int> Count;  // texture Count: r32sint 1x1x2 i32 5 6
RWStructuredBuffer<int> Out;
// glsl-es310 contains: readonly uniform highp image2D Color_read;
// glsl-es310 contains: #extension GL_OES_shader_image_atomic : require
// reflection entryPoints.main.bindings.Count.glsl: {"kind": "image", "binding": 1, "format": "r32sint", "access": "READ_WRITE"}

[numthreads(1, 1, 1)]
void main() {
  Color[uint2(0, 0)] *= 2;
  Color[uint2(0, 0)] += 1;  // expect Color: f32 3 5 7 9
  InterlockedMin(Count[uint3(0, 0, 1)], -2, Out[0]);  // expect Count: i32 5 -2
  // expect Out: i32 6
}
