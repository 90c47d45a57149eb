// flags: --keep-unused
// targets: wgsl
// reflection wgsl.bindGroupLayouts.0.entries: [{"binding": 0, "visibility": 0}, {"binding": 1, "visibility": 4}]
Texture2D Spare;
RWByteAddressBuffer Out;

[numthreads(1, 1, 1)]
void main() { Out.Store(0, 1); }
