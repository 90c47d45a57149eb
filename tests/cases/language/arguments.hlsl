StructuredBuffer<int> In;  // buffer In: i32 0 3
RWStructuredBuffer<int> Out;
static int total = 1;

int add_and_peek(inout int value) {
  value += 10;
  return total;
}
void split(float x, out int whole, out float rest) {
  whole = x;
  rest = x - whole;
}
int clobber(int values[2], int by = 4) {
  values[0] *= by;
  return values[0];
}

[numthreads(1, 1, 1)]
void main() {
  // An output is a copy until the call ends.
  Out[0] = add_and_peek(total);  // expect Out: i32 1
  Out[1] = total;                // expect Out: 11
  float2 parts;
  split(In[1] + 0.5, parts.y, parts.x);
  Out[2] = parts.y * 10 + parts.x * 2;  // expect Out: 31
  int values[2] = {In[1], 0};
  Out[3] = clobber(values) + values[0];  // expect Out: 15
  int i = In[0];
  add_and_peek(values[i++]);
  Out[4] = values[0] + i;  // expect Out: 14
}
