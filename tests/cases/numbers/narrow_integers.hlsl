// flags: -enable-16bit-types
// variant: -O2
StructuredBuffer<int16_t4> In;  // buffer In: i16 -32768 -2 300 0x3c00
RWStructuredBuffer<int> Out;

[numthreads(1, 1, 1)]
void main() {
  int16_t4 v = In[0];
  Out[0] = abs(v.x);                   // expect Out: i32 -32768
  Out[1] = v.z * v.z;                  // expect Out: 24464
  Out[2] = countbits(v.y);             // expect Out: 15
  Out[3] = reversebits(uint16_t(v.y));  // expect Out: 32767
  Out[4] = ~uint16_t(v.y);             // expect Out: 1
  Out[5] = v.z << (v.z - int16_t(283));  // expect Out: 600
  Out[6] = asfloat16(v.w) * 3;         // expect Out: 3
  Out[7] = asint16(half(v.y));         // expect Out: -16384
}
