StructuredBuffer<int> In;  // buffer In: i32 2 3 12
RWStructuredBuffer<int> Out;

int both(bool first, bool second) { return first + 2 * second; }

[numthreads(1, 1, 1)]
void main() {
  int a = In[0], b = In[1], c = In[2];
  Out[0] = c - (b - a);                     // expect Out: i32 11
  Out[1] = c / (b * a);                     // expect Out: 2
  Out[2] = a | b & c ^ 1;                   // expect Out: 3
  Out[3] = a + 1 << b << 1;                 // expect Out: 48
  Out[4] = a < c >> a;                      // expect Out: 1
  Out[5] = both(a < b, b > c);              // expect Out: 1
  Out[6] = a > b && b > c || c > a;         // expect Out: 1
  Out[7] = a > b && (b > c || c > a);       // expect Out: 0
  Out[8] = -(-a) - -b;                      // expect Out: 5
  Out[9] = (a < b) == (b > c);              // expect Out: 0
  Out[10] = (a < b ? a : b) + (-int2(a, b)).y;  // expect Out: -1
  Out[11] = ~a & (b | c);                   // expect Out: 13
}
