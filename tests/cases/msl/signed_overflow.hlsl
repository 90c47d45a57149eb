// Signed arithmetic wraps and every division has a result, although C++ promises neither.
// targets: msl
// flags: -enable-16bit-types
// variant: -O2
StructuredBuffer<int> In;  // buffer In: i32 2147483647 -2147483648 -1 -7 2 0 65535
RWStructuredBuffer<int> Out;

[numthreads(1, 1, 1)]
void main() {
  int top = In[0], bottom = In[1];
  Out[0] = top + 1;                              // expect Out: i32 -2147483648
  Out[1] = bottom - 1;                           // expect Out: 2147483647
  Out[2] = (int2(top, 3) * In[4]).x;             // expect Out: -2
  Out[3] = -bottom;                              // expect Out: -2147483648
  Out[4] = abs(bottom);                          // expect Out: -2147483648
  Out[5] = bottom / In[2];                       // expect Out: -2147483648
  Out[6] = bottom % In[2];                       // expect Out: 0
  Out[7] = (int2(In[3], 1) % 4).x;               // expect Out: -3
  Out[8] = dot(int2(top, top), int2(2, In[4]));  // expect Out: -4
  Out[9] = uint16_t(In[6]) * uint16_t(In[6]);    // expect Out: 1
  Out[10] = int16_t(In[6] / 2) + int16_t(1) < 0;  // expect Out: 1
  Out[11] = int((int64_t(top) << 32 | 1) * top);  // expect Out: 2147483647

  int turns = 0;
  for (int i = top - 1; i <= top && turns < 4; i++) turns++;
  Out[12] = turns;  // expect Out: 4

  // msl contains: for (int j = 0; j < top; j++)
  for (int j = 0; j < top; j++) {
    Out[13] = j;  // expect Out: 2
    if (j == In[4]) break;
  }
}
