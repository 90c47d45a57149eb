StructuredBuffer<int4> In;  // buffer In: i32 1 -2 3 4
RWStructuredBuffer<int4> Out;

int4 unpack(int8_t4_packed bytes) { return unpack_s8s32(bytes); }
int4 unpack(uint8_t4_packed bytes) { return unpack_u8u32(bytes); }
int4 unpack(uint word) { return word & 0xffff; }

[numthreads(1, 1, 1)]
void main() {
  uint8_t4_packed bytes = pack_u8(In[0]);
  uint word = bytes;
  Out[0] = unpack(pack_s8(In[0]));        // expect Out: i32 1 -2 3 4
  Out[1] = unpack(bytes);                 // expect Out: 1 254 3 4
  Out[2] = unpack(pack_clamp_u8(In[0]));  // expect Out: 1 0 3 4
  Out[3] = unpack(word);                  // expect Out: 4*0xfe01
}
