// wgsl contains: for (var i = 0; i < count; i++) {
// wgsl contains: while n > 1 {
// wgsl contains: } else if n < 10 {
// wgsl contains: total += i;
// wgsl contains: break if
// wgsl lacks: tmp
StructuredBuffer<int> In;  // buffer In: i32 5 0
RWStructuredBuffer<int> Out;

int sum_below(int count) {
  int total = 0;
  for (int i = 0; i < count; i++) total += i;
  return total;
}

int halvings(int n) {
  int steps = 0;
  while (n > 1) {
    n /= 2;
    steps++;
  }
  return steps;
}

int digits(int n) {
  if (n < 0) {
    return -1;
  } else if (n < 10) {
    return 1;
  } else {
    return 2;
  }
}

int odd_sum(int n) {
  int total = 0;
  do {
    if (n % 2 == 0) continue;
    total += n;
  } while (--n > 0);
  return total;
}

int meeting(int low, int high) {
  int turns = 0;
  for (; low < high; low++, high--) {
    if (low == 1) continue;
    turns += 10;
  }
  return turns + low;
}

int first_square_above(int n) {
  for (int root = 0;; root++) {
    if (root * root > n) return root * root;
  }
}

int scored(int n) {
  int score = 0;
  for (int i = 0; i < n; i++) {
    switch (i) {
      case 0:
      case 1: score += 1; break;
      case 3: continue;
      default: score += 10;
    }
    score += 100;
  }
  return score;
}

[numthreads(1, 1, 1)]
void main() {
  int five = In[0];
  Out[0] = sum_below(five);           // expect Out: i32 10
  Out[1] = halvings(five);            // expect Out: 2
  Out[2] = digits(five);              // expect Out: 1
  Out[3] = odd_sum(five);             // expect Out: 9
  Out[4] = meeting(In[1], five);      // expect Out: 23
  Out[5] = first_square_above(five);  // expect Out: 9
  Out[6] = scored(five);              // expect Out: 422
}
