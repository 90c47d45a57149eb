StructuredBuffer<int> In;  // buffer In: i32 0 1 2 3 4 5
RWStructuredBuffer<int> Out;

int trail(int selector) {
  int digits = 0;
  switch (selector) {
    case 0:
      int carried;
      digits = 1;
    case 1:
      carried = 2;
      digits = digits * 10 + carried;
      if (selector == 1) break;
    default:
      digits = digits * 10 + 3;
    case 3: {
      digits = digits * 10 + 4;
      case 4:
        return digits + 100000;
    }
  }
  return digits;
}

int classify(int n) {
  if (n < 1) {
    return -1;
  } else if (int rest = n % 2) {
    return rest;
  } else {
    return 20;
  }
}

[numthreads(1, 1, 1)]
void main() {
  for (int i = 0; i < 5; ++i) Out[i] = trail(In[i]);  // expect Out: i32 101234 2 100034 100004 100000
  Out[5] = classify(In[0]) + classify(In[3]) * 2 + classify(In[4]);  // expect Out: 21
  int n = In[0], sum = 0;
  do {
    switch (n) {
      case 1:
        continue;
    }
    sum += n;
  } while (++n < In[4]);
  Out[6] = sum;  // expect Out: 5
  int calls = 0;
  bool skipped = In[0] && ++calls;
  Out[7] = calls + (In[1] ? 10 : ++calls);  // expect Out: 10
}
