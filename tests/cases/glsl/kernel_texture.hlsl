// targets: glsl
// dispatch: 1 2
RWTexture2D<float> Image;  // texture Image: r32float 3x2 f32 1 2 3 4 5 6
RWTexture2D<int4> Ids;     // texture Ids: rgba32sint 1x2

[numthreads(2, 1, 1)]
void main(uint2 id : SV_DispatchThreadID) {
  Image[id] *= 2;
  Image[id] += id.y;            // expect Image: f32 2 4 3 9 11 6
  Ids[id] = int4(id, -1, Image[id]);  // expect Ids: i32 0 0 -1 2, 0 1 -1 9
}
