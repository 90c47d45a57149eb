// A load or a call must not move past what changes its result.
StructuredBuffer<int> In;  // buffer In: i32 1 0
RWStructuredBuffer<int> Out;
static int Count;
groupshared int Posted;

int next() { return ++Count; }
int doubled(inout int x) { return x *= 2; }
int counted(int x) {
  Count++;
  return x;
}

[numthreads(1, 1, 1)]
void main() {
  Count = In[0];
  Out[0] = Count * 10 + next();        // expect Out: i32 12
  Out[1] = next() * 10 + Count;        // expect Out: 33
  Out[2] = next() * 10 + next();       // expect Out: 45
  int x = In[0];
  Out[3] = x + doubled(x) * 10;        // expect Out: 21
  Out[4] = select(In[1] != 0, next(), 0) + Count;  // expect Out: 6
  Out[5] = and(In[1] != 0, next() > 0) + Count;    // expect Out: 7
  Out[6] = (In[1] != 0 && next() > 0) + Count;     // expect Out: 7
  Out[7] = Count * 10 + (In[0] != 0 ? next() : 0); // expect Out: 78

  int slots[3] = {0, 0, 0};
  int i = In[1];
  slots[i++] += 5;
  slots[i] = i++ + 6;
  Out[8] = slots[0];  // expect Out: 5
  Out[9] = i;         // expect Out: 2

  Posted = In[0];
  int before = Posted;
  Posted = 9;
  Out[10] = before * 10 + Posted;  // expect Out: 19

  int total = In[0];
  total += counted(doubled(total));
  Out[11] = total;  // expect Out: 4
}
