struct Material {
  float gain;
  StructuredBuffer<float> weights;
};
Material material;  // buffer $Globals: f32 3
// buffer material.weights: f32 5
// buffer $Params: f32 7

[numthreads(1, 1, 1)]
void main(uniform float bias, uniform RWStructuredBuffer<float> Out) {
  Out[0] = material.gain * material.weights[0] + bias;  // expect Out: f32 22
}
