// flags: -T cs_6_6 -enable-16bit-types
// targets: wgsl msl glsl
StructuredBuffer<uint> In;  // buffer In: u32 1 0x40080000 0xc000 0x80ff
RWStructuredBuffer<int4> Out;

[numthreads(1, 1, 1)]
void main() {
  double2 three = asdouble(In[0].xx, In[1].xx);
  uint2 low, high;
  asuint(-three, low, high);
  Out[0] = int4(low.x, high.y, three.y, 0);  // expect Out: u32 1 0xc0080000 3 0

  half minus_two = asfloat16(uint16_t(In[2]));
  Out[1] = int4(minus_two, asuint16(minus_two), asint16(minus_two), dot2add(minus_two.xx, half2(1, 3), 20));
  // expect Out: i32 -2 0xc000 -16384 12
  Out[2] = unpack_s8s16(In[3]);  // expect Out: -1 -128 0 0
}
