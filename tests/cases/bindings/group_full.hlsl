// targets: wgsl
// error@any: [out-of-bindings]
ByteAddressBuffer A[600];
ByteAddressBuffer B[600];
RWByteAddressBuffer Out;

[numthreads(1, 1, 1)]
void main(uint id : SV_DispatchThreadID) { Out.Store(0, A[id].Load(0) + B[id].Load(0)); }
