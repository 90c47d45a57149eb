// targets: glsl-es300 glsl-330
RWStructuredBuffer<uint> Scattered, Neighbours, Sums, Strided;
AppendStructuredBuffer<uint> Queue;
RWTexture2D<float> Flipped;
RWTexture3D<float> Volume;
groupshared uint Tile[4];

[numthreads(4, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
  Scattered[id.x * id.x] = 1;  // error(glsl): part of 'Scattered' that is not the thread's own
  Neighbours[id.x] =
      Neighbours[id.x + 1];  // error(glsl): part of 'Neighbours' that is not the thread's own
  Strided[id.x * 2 + 2] = 1;  // error(glsl): part of 'Strided' that is not the thread's own
  InterlockedAdd(Sums[id.x], 1);  // error(glsl): updates 'Sums' atomically
  Queue.Append(1);  // error(glsl): uses the counter of 'Queue'
  Flipped[id.yx] =  // error(glsl): texel of 'Flipped' that is not the thread's own
      Tile[id.x];  // error(glsl): shares 'Tile' between threads
  Volume[id] = 1;  // error(glsl): not a plain 1D or 2D texture; the lowest target with real ones is glsl-
}
