StructuredBuffer<int> In;  // buffer In: i32 0 1 2 3 4 5 6 9
RWStructuredBuffer<int4> Out;

// Duff's device.
int count_to(int count) {
  int total = 0;
  int turns = (count + 2) / 3;
  switch (count % 3) {
    case 0:
      do {
        total += 100;
        case 2: total += 10;
        case 1: total += 1;
      } while (--turns > 0);
  }
  return total;
}

// Each digit is a step that was taken. A jump evaluates no condition on its way.
bool step(inout int trace, int digit, bool result) {
  trace = trace * 10 + digit;
  return result;
}

int into_branches(int selector) {
  int trace = 0;
  switch (selector) {
    case 0:
      if (step(trace, 1, false)) {
        case 1: step(trace, 2, true);
      } else if (step(trace, 3, true)) {
        step(trace, 4, true);
        case 2: step(trace, 5, true);
        break;
      } else {
        default: return -trace - 1;
      }
      step(trace, 6, true);
    case 3: step(trace, 7, true);
  }
  return trace;
}

int into_loop(int selector) {
  int trace = 0;
  int i = 1;
  for (int turn = 0; turn < 2; ++turn) {
    switch (selector + 2 * turn) {
      int kept;
      case 0:
        for (i = 0; step(trace, 1, i < 2); ++i) {
          case 1: kept = 2;
          if (i == 0) continue;
          switch (i) { case 1: step(trace, kept, true); }
          if (i == 1) break;
        }
        continue;
      case 4:
        while (true) {
          return 0;
          case 5: return trace * 10 + 9;
        }
    }
    step(trace, 3, true);
  }
  return trace;
}

int without_braces(int selector) {
  int total = 0;
  switch (selector)
    default:
      while (total < 10)
        case 1:
        case 2:
          if (total == 0) total = 1;
          else case 3: total += 7;
  return total;
}

[numthreads(1, 1, 1)]
void main() {
  Out[0] = int4(count_to(In[1]), count_to(In[2]), count_to(In[3]), count_to(In[5]));
  // expect Out: i32 1 11 111 122
  Out[1] = int4(into_branches(In[0]), into_branches(In[1]), into_branches(In[2]), into_branches(In[3]));
  // expect Out: 1345 267 5 7
  Out[2] = int4(into_branches(In[7]), into_loop(In[0]), into_loop(In[1]), into_loop(In[3]));
  // expect Out: -1 1123 23 39
  Out[3] = int4(without_braces(In[0]), without_braces(In[1]), without_braces(In[2]), without_braces(In[3]));
  // expect Out: 15 15 15 14
}
