// What goes through SSA comes back as the author's variables.
// flags: -O2
StructuredBuffer<int> In;  // buffer In: i32 6 3 -1 4 200 5
RWStructuredBuffer<int> Out;

[numthreads(1, 1, 1)]
void main() {
  int count = In[0];
  int sum = 0;
  bool found = false;  // wgsl contains: var found = false;
  int scale = 1;       // wgsl lacks: scale
  int unread = 0;      // wgsl lacks: unread
  for (int i = 1; i < count; i++) {  // wgsl contains: for (var i = 1; i < count; i++) {
    int item = In[i];
    if (item < 0) continue;
    if (item > 100) {
      found = true;
      break;
    }
    sum += item * scale;  // wgsl contains: sum += item;
    if (scale != 1) scale = 2;
    unread += sum;
  }
  Out[0] = sum;    // expect Out: i32 7
  Out[1] = found;  // expect Out: 1

  int a = 0, b = 1;
  for (int j = 0; j < count; j++) {  // wgsl contains: for (var j = 0; j < count; j++) {
    int next = a + b;
    a = b;  // wgsl matches: a = b;\s+b = next;
    b = next;
  }
  Out[2] = a;  // expect Out: 8

  int x = 1, before;
  do {
    before = x;
    x += x;
  } while (x < count);
  Out[3] = before;  // expect Out: 4
  Out[4] = x;       // expect Out: 8
}
