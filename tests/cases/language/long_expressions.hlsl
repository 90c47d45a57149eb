// A flat run of operators has no limit.
StructuredBuffer<int> In;  // buffer In: i32 1 0
RWStructuredBuffer<int> Out;

#define TEN(x) x x x x x x x x x x
#define MANY(x) TEN(TEN(x x x))

struct Sum { int total; Sum operator+(int more) { Sum next = {total + more}; return next; } };

[numthreads(1, 1, 1)]
void main() {
  const int one = In[0];
  const int zero = In[1];
  Out[0] = 7 MANY(+ one * 3 - one);  // expect Out: i32 607
  static const int kOne = 1;
  int table[kOne MANY(+ kOne)];
  Out[1] = sizeof(table) / 4 + (0 MANY(+ 1));  // expect Out: 601
  int calls = 0;
  Out[2] = (zero MANY(|| ++calls == 250)) + calls;  // expect Out: 251
  Sum sum = {0};
  Out[3] = (sum MANY(+ one)).total;  // expect Out: 300
}
