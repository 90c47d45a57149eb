#define ONE(n) if (x == n) { y = n * 2; } else
#define TEN(n) ONE(n##0) ONE(n##1) ONE(n##2) ONE(n##3) ONE(n##4) ONE(n##5) ONE(n##6) ONE(n##7) ONE(n##8) ONE(n##9)
#define FIFTY(a, b, c, d, e) TEN(a) TEN(b) TEN(c) TEN(d) TEN(e)
StructuredBuffer<int> In;     // buffer In: i32 10 75 159 3
RWStructuredBuffer<int> Out;  // expect Out: i32 20 150 318 -1

[numthreads(4, 1, 1)]
void main(uint i : SV_GroupIndex) {
  int x = In[i];
  int y;
  FIFTY(1, 2, 3, 4, 5) FIFTY(6, 7, 8, 9, 10) FIFTY(11, 12, 13, 14, 15) { y = -1; }
  Out[i] = y;
}
