StructuredBuffer<int> In;  // buffer In: i32 0 1 2
RWStructuredBuffer<int4> Out;

struct Packed {
  int low : 4;
  uint high : 4;
  uint : 0;
  uint next : 8;
};

struct Padded {
  uint : 8;
  uint value : 8;
};
StructuredBuffer<Padded> Words;  // buffer Words: u32 0x332211

[numthreads(1, 1, 1)]
void main() {
  int4 v = int4(1, 2, 3, 4);
  v.wzy.xz = int2(40, 20);
  v.zx[In[1]] += 10;
  Out[0] = v;  // expect Out: i32 11 20 3 40
  Out[1].wx = v.xy;  // expect Out: 20 0 0 11

  int2x3 m = 0;
  m._m01_m12 = int2(5, 6);
  m[In[1]].xy = 7;
  m._12++;
  Out[2] = int4(m[0].y, m[1]);  // expect Out: 6 7 7 6

  Packed packed = {In[1], 2, 3};
  packed.low = 15;
  packed.high += 15;
  Out[3] = int4(packed.low, packed.high, packed.next, sizeof(Packed));  // expect Out: -1 1 3 8

  // The right side goes first, and an index is evaluated once.
  int cells[3] = {0, 0, 0};
  int i = In[0];
  cells[i++] += 5;
  cells[i] = ++i;
  Out[4] = int4(cells[0], cells[1], cells[2], i);  // expect Out: 5 0 2 2
  Out[5] = Words[0].value;  // expect Out: 4*0x22

  // A cast sees the word that holds bit-fields.
  Out[6] = int4((uint)Words[0], ((Padded)0x4400).value, ((Packed)In[2]).high, ((Packed)In[2]).next);  // expect Out: 0x332211 0x44 0 2
}
