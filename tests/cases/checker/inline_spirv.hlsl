RWStructuredBuffer<float> Out;
[[vk::ext_instruction(4, "GLSL.std.450")]] float magnitude(float x);  // error: no target can express inline SPIR-V
[numthreads(1, 1, 1)] void main() { Out[0] = magnitude(Out[1]); }
