RWStructuredBuffer<int> Signed;  // buffer Signed: i32 10 0 0 -1 0 0
RWBuffer<uint> Unsigned;         // buffer Unsigned: u32 0xFFFFFFFF 0
RWByteAddressBuffer Mixed;       // buffer Mixed: i32 0 0 -1 0
RWByteAddressBuffer OnlySigned;  // buffer OnlySigned: i32 0 7
// dispatch: 2 1 1

[numthreads(8, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
  int around = int(id.x) - 8;
  InterlockedAdd(Signed[0], around);        // expect Signed: i32 2
  InterlockedMin(Signed[1], around);        // expect Signed: -8
  InterlockedMax(Signed[2], around);        // expect Signed: 7
  InterlockedAnd(Signed[3], ~(1 << id.x));  // expect Signed: -65536
  InterlockedOr(Signed[4], 1 << id.x);      // expect Signed: 65535
  InterlockedXor(Signed[5], 3 << id.x);     // expect Signed: 65537
  InterlockedMin(Unsigned[0], uint(around) | 2);  // expect Unsigned: u32 2
  InterlockedMax(Unsigned[1], uint(around));      // expect Unsigned: 0xFFFFFFFF
  Mixed.InterlockedMin(0, around);                // expect Mixed: i32 -8
  Mixed.InterlockedMax(4, around);                // expect Mixed: 7
  Mixed.InterlockedMin(8, uint(around) | 2);      // expect Mixed: 2
  Mixed.InterlockedMax(12, uint(around));         // expect Mixed: -1
  OnlySigned.InterlockedMin(0, around);           // expect OnlySigned: i32 -8
  OnlySigned.InterlockedAdd(4, 1);                // expect OnlySigned: 23
}
