// Choosing a layout takes no longer for each dimension that fails to fit.
// flags: -enable-16bit-types
#define TEN [1][1][1][1][1][1][1][1][1][1]
#define FIRST [0][0][0][0][0][0][0][0][0][0]
cbuffer Deep {
  uint16_t nested TEN TEN TEN;
  float after;
};
// buffer Deep: u16 7 0 f32 2
RWStructuredBuffer<float> Out;

[numthreads(1, 1, 1)]
void main() {
  Out[0] = nested FIRST FIRST FIRST + after;  // expect Out: f32 9
}
