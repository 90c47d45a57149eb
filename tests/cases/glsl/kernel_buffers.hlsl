// Where there are no compute shaders, each word of each output is a pixel.
// targets: glsl
// dispatch: 2
struct Particle {
  float2 position;
  float speed;
};
StructuredBuffer<float> Steps;           // buffer Steps: f32 1 2 3 4 5
RWStructuredBuffer<Particle> Particles;  // buffer Particles: f32 0 7 1, 0 7 2, 0 7 3, 0 7 4, 0 7 5
RWByteAddressBuffer Report;              // buffer Report: u32 10*9
// glsl-es300 contains: gl_FragCoord
// glsl-es310 contains: local_size_x = 2

void advance(uint i) {
  Particles[i].position.x += Particles[i].speed * Steps[i];
}

[numthreads(2, 1, 1)]
void main(uint3 id : SV_DispatchThreadID, uint3 group : SV_GroupID, uint index : SV_GroupIndex) {
  if (id.x == 1) return;
  advance(id.x);
  // expect Particles: f32 1 7 1, 0 7 2, 9 7 3, 16 7 4, 0 7 5
  Report.Store((group.x * 2 + index) * 8 + 4, uint(Particles[id.x].position.x) + group.x * 100);
  // expect Report: u32 9 1, 9 9, 9 109, 9 116, 9 9
}
