// targets: glsl-es300 glsl-330
RWStructuredBuffer<float> Out;
// reflection entryPoints.main.glsl: {"stage": "fragment", "kernel": {"outputs": [{"resource": {"name": "Out"}, "location": 0}]}}
// reflection entryPoints.main.glsl.uniforms: [{"role": "output-width"}, {"role": "group-count"}, {"role": "byte-length"}]

[numthreads(64, 1, 1)]
void main(uint id : SV_DispatchThreadID) { Out[id] = id; }
