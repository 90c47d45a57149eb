// flags: --array-size Open=3
// except: glsl-es300 glsl-330
struct Settings {
  int value;
};

StructuredBuffer<uint> In;  // buffer In: u32 0 1 2
// buffer Grid[2]: i32 20
// buffer Grid[3]: i32 30
StructuredBuffer<int> Grid[3][2];
// buffer Open[0]: i32 1
// buffer Open[1]: i32 0
// buffer Open[2]: i32 7
RWByteAddressBuffer Open[];
// buffer Blocks[0]: i32 -1
// buffer Blocks[1]: i32 -2
ConstantBuffer<Settings> Blocks[2];
RWStructuredBuffer<int> Out;

int from_row(StructuredBuffer<int> row[2], uint i) { return row[i][0]; }
int first_of(RWByteAddressBuffer words) { return words.Load(0); }

[numthreads(1, 1, 1)]
void main() {
  // Only the second row is reached, so the others need no buffers.
  Out[0] = Grid[1][In[0]][0];         // expect Out: i32 20
  Out[1] = from_row(Grid[1], In[1]);  // expect Out: 30
  Out[2] = Blocks[In[1]].value;       // expect Out: -2
  Out[3] = first_of(Open[In[2]]);     // expect Out: 7
  // An index that is itself read from an element.
  Open[Open[In[0]].Load(0)].Store(0, 42);  // expect Open[1]: i32 42
}
