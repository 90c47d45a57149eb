RaytracingAccelerationStructure scene;
Texture2D map : register(u1);  // error: 'map' needs a 't' register, not 'u' [wrong-register]

uint odd(uint n);
uint even(uint n) { return n == 0 ? 1 : odd(n - 1); }  // error: [recursion]
uint odd(uint n) { return n == 0 ? 0 : even(n - 1); }
void count(inout uint total) { InterlockedAdd(total, 1); }
struct Slot {
  Texture2D texture;
};

[numthreads(1, 1, 1)]
void main() {
  RayQuery<RAY_FLAG_NONE> query;  // error: no target can express the type 'RayQuery' [unsupported]
  uint total = even(map[uint2(0, 0)].x);
  count(total);    // error: [local-atomic]
  Slot slot = {1};  // error: [mismatched-element]
}
