// A buffer's own matrices follow its declaration, and a raw buffer's lie by columns.
StructuredBuffer<float2x3> Columns;         // buffer Columns: f32 1 4 2 5 3 6
StructuredBuffer<row_major int2x3> Rows;    // buffer Rows: i32 1 2 3 4 5 6
RWByteAddressBuffer Raw;
RWStructuredBuffer<bool3x2> Flags;
RWStructuredBuffer<float3> Out;

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
  Out[0] = Columns[zero][zero + 1];             // expect Out: f32 4 5 6
  Out[1] = Rows[zero][1];                       // expect Out: 4 5 6
  Out[2] = Columns[0]._m02_m10_m11;             // expect Out: 3 4 5
  Raw.Store<int2x3>(zero, Rows[0]);             // expect Raw: i32 1 4 2 5 3 6
  Flags[zero][zero + 2] = bool2(true, false);
  Flags[zero]._m01 = true;                      // expect Flags: u32 0 0 1 1 0 0
}
