// Each intrinsic is computed twice, on the target from a buffer and by the compiler from constants.
// `Out` gets the line of the last that differs.
// flags: -T cs_6_6 -enable-16bit-types
// variant: -DT=float
// variant: -DT=float2x3
// variant: -DT=half4
// variant: -DT=int3x1
// variant: -DT=uint16_t
// variant: -DT=int64_t2
#ifndef T
#define T float3
#endif

StructuredBuffer<float> In;  // buffer In: f32 2.75 -1.25 5.5
RWStructuredBuffer<uint> Out;  // expect Out: u32 0

template <typename V>
bool differs(V computed, V folded) {
  return any(abs(computed * 1.0f - folded * 1.0f) > 0.01f + 0.01f * abs(folded * 1.0f));
}

#define SAME(computed, folded) if (differs(computed, folded)) Out[0] = __LINE__
#define UNARY(f) SAME(f(a), f(x))
#define BINARY(f) SAME(f(a, b), f(x, y))
#define TERNARY(f) SAME(f(a, b, c), f(x, y, z))

[numthreads(1, 1, 1)]
void main() {
  const T a = In[0], b = In[1], c = In[2];
  static const T x = 2.75f, y = -1.25f, z = 5.5f;
  UNARY(abs);
  UNARY(atan);
  UNARY(ceil);
  UNARY(cos);
  UNARY(cosh);
  UNARY(degrees);
  UNARY(exp);
  UNARY(exp2);
  UNARY(floor);
  UNARY(frac);
  UNARY(isfinite);
  UNARY(isinf);
  UNARY(isnan);
  UNARY(isnormal);
  UNARY(log);
  UNARY(log10);
  UNARY(log2);
  UNARY(radians);
  UNARY(rcp);
  UNARY(round);
  UNARY(rsqrt);
  UNARY(saturate);
  UNARY(sign);
  UNARY(sin);
  UNARY(sinh);
  UNARY(sqrt);
  UNARY(tan);
  UNARY(tanh);
  UNARY(trunc);
  UNARY(all);
  UNARY(any);
  UNARY(countbits);
  UNARY(firstbithigh);
  UNARY(firstbitlow);
  UNARY(f32tof16);
  UNARY(transpose);
  SAME(abs(b), abs(y));
  SAME(sign(b), sign(y));
  SAME(round(b), round(y));
  SAME(frac(b), frac(y));
  SAME(firstbithigh(b), firstbithigh(y));
  SAME(countbits(b), countbits(y));
  SAME(asin(a / c), asin(x / z));
  SAME(acos(a / c), acos(x / z));
  SAME(reversebits(a) >> 2, reversebits(x) >> 2);
  SAME(fmod(c, a), fmod(z, x));
  SAME(pow(a, c), pow(x, z));
  SAME(ldexp(b, a), ldexp(y, x));
  SAME(atan2(b, a), atan2(y, x));
  SAME(mul(a, transpose(c)), mul(x, transpose(z)));
  BINARY(max);
  BINARY(min);
  BINARY(step);
  BINARY(and);
  BINARY(or);
  TERNARY(clamp);
  TERNARY(lerp);
  TERNARY(mad);
  TERNARY(smoothstep);
  TERNARY(select);
}
