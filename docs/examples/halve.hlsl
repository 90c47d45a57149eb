RWStructuredBuffer<float> Values;

float halve(float x) {
  while (x > 1) x *= 0.5;
  return x;
}

[shader("compute")]
[numthreads(4, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
  Values[id] = halve(Values[id]);
}
