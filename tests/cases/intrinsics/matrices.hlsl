// variant: -DT=int
#ifndef T
#define T float
#endif

StructuredBuffer<int> In;  // buffer In: i32 1 2 3 4 5 -6
RWStructuredBuffer<int3> Out;

[numthreads(1, 1, 1)]
void main() {
  vector<T, 3> top = vector<T, 3>(In[0], In[1], In[2]);
  matrix<T, 2, 3> m = matrix<T, 2, 3>(top, In[3], In[4], In[5]);
  Out[0] = int3(mul(m, top), mul(top, top));  // expect Out: i32 14 -4 14
  Out[1] = mul(top.xy, m);                    // expect Out: 9 12 -9
  Out[2] = mul(transpose(m), m)[2];           // expect Out: -21 -24 45
  Out[3] = mul(top.y, m)[1];                  // expect Out: 8 10 -12
  Out[4] = mul(top, top.z);                   // expect Out: 3 6 9

  // The longer of the inner sides is cut.
  Out[5] = mul(top, m);                // expect Out: 9 12 -9
  Out[6] = int3(mul(m, top.xy), 0);    // expect Out: 5 14 0

  matrix<T, 1, 3> row = matrix<T, 1, 3>(top);
  Out[7] = mul(transpose(row), row)[1];                                // expect Out: 2 4 6
  Out[8] = int3(mul(row, transpose(row))[0][0], mul(row, top).x, 0);  // expect Out: 14 14 0

  Out[9] = abs(m)[1];          // expect Out: 4 5 6
  Out[10] = clamp(m, 2, 4)[1]; // expect Out: 4 4 2
  Out[11] = int3(all(m), any(m - m), round(determinant((matrix<T, 2, 2>)m)));  // expect Out: 1 0 -3
  Out[12] = select(m > 2, m, 0)[0];  // expect Out: 0 0 3

  float2x3 whole;
  Out[13] = modf(m / 2.0, whole)[0] * 2;  // expect Out: 1 0 1
  Out[14] = whole[1];                     // expect Out: 2 2 -3
}
