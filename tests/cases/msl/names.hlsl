// Names that C++ or Metal has, and members that hide a type.
// targets: msl
struct level { float device; };
struct Light { float power; };
struct Pair { Light Light; Light array[2]; level half4; };
static const float M_PI_F = 3;
StructuredBuffer<Pair> constant;  // buffer constant: f32 1 2 3 4
RWStructuredBuffer<float> thread;

float fract(float kernel) { return frac(kernel) + M_PI_F; }

[numthreads(1, 1, 1)]
void main(uint simd_sum : SV_GroupIndex) {
  Pair fragment = constant[simd_sum];
  thread[0] = fract(fragment.array[1].power / fragment.half4.device);  // expect thread: f32 3.75
}
