// A cast that keeps the first elements, rows or components can be assigned to.
RWStructuredBuffer<int> Out;
groupshared int4 shared_value;

void bump(inout int3 v) { v += 1; }
int digits(int4 v) { return dot(v, int4(1000, 100, 10, 1)); }

[numthreads(1, 1, 1)]
void main() {
  int four[4] = {1, 2, 3, 4};
  int two[2] = {7, 8};
  (int[2])four = two;
  Out[0] = digits((int4)four);  // expect Out: i32 7834
  int4 v = 1;
  (int2)v = int2(5, 6);
  bump((int3)v);
  (int)v += 2;
  (int2)v.wzy = int2(3, 4);
  Out[1] = digits(v);  // expect Out: 8743
  float4x4 m = 1;
  (float3x2)m = 2;
  Out[2] = digits(m[2]) + digits(m[3]);  // expect Out: 3322
  shared_value = 1;
  (int3)shared_value = 9;
  Out[3] = digits(shared_value);  // expect Out: 9991
}
