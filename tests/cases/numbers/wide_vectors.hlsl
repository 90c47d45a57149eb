// variant: -O2
StructuredBuffer<uint64_t2> In;  // buffer In: u64 0x100000002 0xffffffffffffffff
StructuredBuffer<uint> Lane;     // buffer Lane: u32 2
RWStructuredBuffer<uint64_t> Out;

static const int64_t3 kTable = int64_t3(-1, 1ll << 40, 7);
groupshared uint64_t shared_total;

void swap(inout uint64_t2 pair) { pair = pair.yx; }

[numthreads(1, 1, 1)]
void main() {
  uint64_t4 v = uint64_t4(In[0], 5, 6);
  v.wx = v.xz;
  swap(v.yz);
  Out[0] = v.x;               // expect Out: u64 5
  Out[1] = v[Lane[0]];        // expect Out: 0xffffffffffffffff
  Out[2] = v.w;               // expect Out: 0x100000002
  Out[3] = kTable[Lane[0]];   // expect Out: 7
  Out[4] = dot(v.xw, v.xx);   // expect Out: 0x500000023
  Out[5] = reversebits(v.w);  // expect Out: 0x4000000080000000
  shared_total = sign(int64_t(v.z)) * kTable.y;
  Out[6] = shared_total;  // expect Out: i64 -1099511627776
  int64_t2x2 m = int64_t2x2(v);
  Out[7] = mul(m, m)[1][0];  // expect Out: -4294967303
}
