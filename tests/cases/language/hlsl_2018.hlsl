// flags: -HV 2018
StructuredBuffer<int> In;  // buffer In: i32 0 1
RWStructuredBuffer<int> Out;

struct Metres {
  int value;
};
struct Feet {
  int value;
};

[numthreads(1, 1, 1)]
void main() {
  // Nothing short-circuits, and conditions may be vectors.
  int calls = 0;
  bool both = In[0] && ++calls;
  int chosen = In[1] ? 5 : ++calls;
  Out[0] = calls;  // expect Out: i32 2
  int2 picked = int2(In[0], In[1]) ? 7 : int2(8, 9);
  Out[1] = picked.x * 10 + picked.y;  // expect Out: 87
  for (int i = 0; i < 3; ++i) {}
  Out[2] = i;  // expect Out: 3
  for (int i = 5; i < 6; ++i) {}
  Metres metres = {i};
  Feet feet = metres;
  Out[3] = feet.value;  // expect Out: 6
}
