cbuffer Frame {
  float time;
};
StructuredBuffer<uint> counts;
void fill(out float x) { x = 1; }

void assignments(float2 uv) {
  const int limit = 4;
  int local = 0;
  limit = 5;                   // error: [assign-to-const]
  time += 1;                   // error: [assign-to-uniform]
  counts[0] = 1;               // error: [read-only-resource]
  uv.xx = 0;                   // error: [not-assignable]
  fill(uv);                    // error: [truncated-output]
  InterlockedAdd(local, 1);    // error: [bad-atomic-target]
}
