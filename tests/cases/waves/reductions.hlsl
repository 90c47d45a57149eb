// targets: wgsl msl
// flags: -T cs_6_6 -enable-16bit-types
// variant: -DT=int64_t
// variant: -DT=int16_t
// variant: -DT=double
// variant: -DT=half
#ifndef T
#define T int
#endif

StructuredBuffer<int> In;  // buffer In: i32 2 -3 7 4
RWStructuredBuffer<int4> Out;

[numthreads(4, 1, 1)]
void main(uint i : SV_GroupIndex) {
  vector<T, 2> value = In[i];
  if (i == 2) return;
  Out[i] = int4(WaveActiveSum(value).y, WaveActiveProduct(value.x), WaveActiveMin(value.x), WaveActiveMax(value.x));
  // expect Out: i32 3 -24 -3 4, 3 -24 -3 4, 0 0 0 0, 3 -24 -3 4
  Out[4 + i] = int4(WavePrefixSum(value.x), WavePrefixProduct(value).y, WaveReadLaneAt(value, i & 1).x, WaveReadLaneFirst(value.x));
  // expect Out: 0 1 2 2, 2 2 -3 2, 0 0 0 0, -1 -6 -3 2
}
