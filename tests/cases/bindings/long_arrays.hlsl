// A constant index needs one binding, however long the array.
// targets: wgsl msl
ByteAddressBuffer Long[100000] : register(t0);  // buffer Long[99999]: u32 5
ByteAddressBuffer Open[] : register(t0, space1);  // buffer Open[1234]: u32 6
RWByteAddressBuffer Out;

[numthreads(1, 1, 1)]
void main() { Out.Store(0, Long[99999].Load(0) * Open[1234].Load(0)); }  // expect Out: u32 30
