// variant: -O2
cbuffer Constants {
  double3 V;  // buffer Constants: f64 0.1 -2.5 1e300 0
};
RWStructuredBuffer<double> Out;

[numthreads(1, 1, 1)]
void main() {
  Out[0] = V.x + 0.2l;               // expect Out: f64 0.30000000000000004
  Out[1] = dot(V.yy, V.yy);          // expect Out: 12.5
  Out[2] = saturate(V.z) - abs(V.y);  // expect Out: -1.5
  Out[3] = clamp(V.z, V.y, V.x);     // expect Out: 0.1
  Out[4] = sign(V.y);                // expect Out: -1
  Out[5] = V.z * V.z;                // expect Out: inf
  Out[6] = 1 / V.z / 1e20l;          // expect Out: 1e-320
  Out[7] = all(V);                   // expect Out: 1
  // As on Direct3D, this is done in float.
  Out[8] = floor(V.y);  // expect Out: -3
}
