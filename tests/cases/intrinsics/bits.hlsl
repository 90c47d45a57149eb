StructuredBuffer<uint> In;  // buffer In: u32 0xff02807f 0x01010203 0xffffffff 0x00000f00
RWStructuredBuffer<int4> Out;

[numthreads(1, 1, 1)]
void main() {
  uint mixed = In[0], small = In[1], ones = In[2], nibble = In[3];
  Out[0] = int4(countbits(nibble), firstbitlow(nibble), firstbithigh(nibble), reversebits(nibble));
  // expect Out: i32 4 8 11 0x00f00000
  Out[1] = unpack_u8u32(mixed);  // expect Out: 127 128 2 255
  Out[2] = unpack_s8s32(mixed);  // expect Out: 127 -128 2 -1

  int4 wide = int4(nibble, ones, 1, -200);
  Out[3] = int4(pack_u8(uint4(wide)), pack_s8(wide), pack_clamp_u8(wide), pack_clamp_s8(wide));
  // expect Out: u32 0x3801ff00 0x3801ff00 0x000100ff 0x8001ff7f
  Out[4] = int4(dot4add_u8packed(mixed, small, 1), dot4add_i8packed(mixed, small, 1), AddUint64(uint2(ones, 1), uint2(2, 5)));
  // expect Out: i32 895 127 1 7
  Out[5] = msad4(0x00010003, uint2(small, 9), uint4(0, 10, 20, 30));  // expect Out: 0 11 30 33
  Out[6] = D3DCOLORtoUBYTE4(float4(0, 0.5, 1, nibble >> 11));         // expect Out: 255 127 0 255
  Out[7] = int4(f32tof16(float(nibble)), f16tof32(nibble << 2), asint(float(small & 1)), asfloat(nibble << 18) * 128);
  // expect Out: 0x6b80 1 0x3f800000 1
  Out[8] = int4(firstbithigh(0x80000000), max(1, 0x500000000) >> 32, countbits(-1), 0);  // expect Out: 31 5 32 0
}
