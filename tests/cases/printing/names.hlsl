// wgsl contains: let filter_ =
// wgsl contains: fn mix_(
// wgsl contains: var amount = amount_in;
StructuredBuffer<float> In;  // buffer In: f32 2 6
RWStructuredBuffer<float> Out;

struct vec2f {
  float fn;
  float fn_;
  float __x;
};

namespace Light {
float scale(float amount) {
  amount *= 2;
  return amount;
}
}
float Light_scale(float x) { return x + 100; }
float mix(float a) { return -a; }

[numthreads(1, 1, 1)]
void main() {
  float filter = In[0];
  float _ = In[1];
  vec2f var = {filter, _, 1};
  Out[0] = lerp(var.fn, var.fn_, 0.5) + var.__x + mix(filter);  // expect Out: f32 3
  Out[1] = Light::scale(filter) + Light_scale(filter);           // expect Out: 106
  float gl_level = 1;
  {
    float gl_level_1 = gl_level + In[0];
    float gl_level = gl_level_1 * 2;
    Out[2] = gl_level + gl_level_1;  // expect Out: 9
  }
  Out[3] = gl_level;  // expect Out: 1
}
