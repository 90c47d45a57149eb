// except: glsl-es300 glsl-330
struct Pair {
  float weight;
  int2 cell;
};
ByteAddressBuffer In;     // buffer In: f32 1.5 i32 -2 3 4
RWByteAddressBuffer Out;  // buffer Out: u32 9*0 5 5 5

[numthreads(1, 1, 1)]
void main() {
  Pair pair = In.Load<Pair>(0);
  Out.Store(0, pair.weight);                // expect Out: f32 1.5
  Out.Store2(4, pair.cell);                 // expect Out: i32 -2 3
  Out.Store3(12, In.Load3(4).zyx);          // expect Out: 4 3 -2
  uint size, status;
  In.GetDimensions(size);
  Out.Store(24, size + In.Load(12, status));        // expect Out: 20
  Out.Store(28, CheckAccessFullyMapped(status));    // expect Out: 1

  // The value's type says whether the comparison is signed.
  int found;
  Out.InterlockedMin(36, pair.cell.x, found);
  Out.Store(32, found);                          // expect Out: 5 -2
  Out.InterlockedMin(40, (uint)pair.cell.x);     // expect Out: 5
  Out.InterlockedCompareStore(44, 5, 6);         // expect Out: 6
}
