// targets: msl
// reflection entryPoints.main.bindings.Totals.msl: {"buffer": 1}
// msl contains: device atomic_uint* Totals
// msl contains: texture2d<float, access::write> Written
globallycoherent RWTexture2D<float> Totals;  // warning: [coherent-texture]
globallycoherent RWTexture2D<float> Written;

[numthreads(1, 1, 1)]
void main(uint3 group : SV_GroupID) {
  Totals[group.xy + 1] = Written[group.xy] = Totals[group.xy] + 2;
}
