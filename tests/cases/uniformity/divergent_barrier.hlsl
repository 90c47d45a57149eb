// targets: wgsl
RWStructuredBuffer<uint> Out;

void sync() {
  GroupMemoryBarrierWithGroupSync();  // error: [divergent-barrier]
}

[numthreads(64, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {  // note: 'id' differs between threads
  uint row = id.x / 3;                       // note: 'row'
  if (row > 4) return;                       // note: threads may disagree
  sync();                                    // note: 'sync' is called here
  Out[id.x] = row;
}
