// targets: glsl-450 glsl-es310
ByteAddressBuffer Long[65536];  // error: bindings past 65534
RWByteAddressBuffer Out;        // error: bindings past 65534

[numthreads(1, 1, 1)]
void main() { Out.Store(0, Long[65534].Load(0) + Long[65535].Load(0)); }
