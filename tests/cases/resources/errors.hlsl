// targets: wgsl
Texture2D<float> Open[];  // note: --array-size Open=N
Texture2D<float> Long[2000];
RWStructuredBuffer<float> Out;

[numthreads(1, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
  Out[0] = Open[id].Load(0);  // error: [unbounded-array]
  Out[1] = Long[id].Load(0);  // error: [array-too-long]
  Texture2D<float> nothing;
  Out[2] = nothing.Load(0);  // error: [unassigned-resource]
}
