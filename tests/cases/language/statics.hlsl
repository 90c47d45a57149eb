StructuredBuffer<int> In;  // buffer In: i32 5
RWStructuredBuffer<int> Out;

static int tickets;
int take() { return ++tickets; }
static int unused = take();
static const int second = take() * In[0];
static const int kTable[] = {second, 3};

int visits() {
  static int count = In[0];
  return count++;
}

[numthreads(1, 1, 1)]
void main() {
  Out[0] = kTable[0];  // expect Out: i32 10
  visits();
  Out[1] = visits();  // expect Out: 6
}
