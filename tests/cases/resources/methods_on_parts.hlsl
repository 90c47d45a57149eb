// A method works on its object in place, wherever that is.
// except: glsl-es300 glsl-330
struct Tally {
  int count;

  void add(int amount) { count += amount; }
  int get() { return count; }
};
struct Outer {
  Tally tallies[2];

  void add_to(uint i) { tallies[i].add(1); }
};

StructuredBuffer<uint> In;          // buffer In: u32 0 1
RWStructuredBuffer<Outer> Stored;   // buffer Stored: i32 1 2 3 4
RWStructuredBuffer<int> Out;
static Outer Private;
groupshared uint Bins[2];

void count(inout uint bin) { InterlockedAdd(bin, 3); }

[numthreads(1, 1, 1)]
void main() {
  Stored[In[1]].add_to(In[0]);
  Stored[In[0]].tallies[1].add(10);  // expect Stored: i32 1 12 4 4
  Private.add_to(In[1]);
  Out[0] = Private.tallies[1].get();  // expect Out: i32 1
  Outer local = {5, 6};
  local.add_to(In[1]);
  Out[1] = local.tallies[In[1]].get();  // expect Out: 7
  Bins[1] = 1;
  count(Bins[In[1]]);
  Out[2] = Bins[1];  // expect Out: 4
}
