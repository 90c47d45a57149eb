// An index that the shader has checked is not checked again; one that only looks so is.
StructuredBuffer<uint> Looped;   // buffer Looped: u32 1 2 3
StructuredBuffer<uint> Wrapped;  // buffer Wrapped: u32 10 20
StructuredBuffer<uint> Skipped;  // buffer Skipped: u32 100 200
RWStructuredBuffer<uint> Out;
// wgsl lacks: load_Looped
// wgsl lacks: load_Wrapped
// wgsl lacks: store_Out
// wgsl contains: load_Skipped

[numthreads(4, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
  uint count, looped, wrapped, skipped, stride;
  Out.GetDimensions(count, stride);
  Looped.GetDimensions(looped, stride);
  Wrapped.GetDimensions(wrapped, stride);
  Skipped.GetDimensions(skipped, stride);
  if (id.x >= count || id.y != 0) return;

  uint sum = Wrapped[id.x % wrapped];
  for (uint i = 0; i < looped; i++) sum += Looped[i];
  for (uint j = 0; j < skipped; j++) {
    j += 2;
    sum += Skipped[j];
  }
  if (id.x < looped) sum += Skipped[id.x];
  int before = int(id.x) - 5;
  if (before < int(skipped)) sum += Skipped[before];
  Out[id.x] = sum;  // expect Out: u32 116 226 16
}
