// targets: msl
// variant: -O2
// msl lacks: switch
// msl contains: array<device CellWritable*, 2> Cells = {Cells_0, Cells_1};
// reflection entryPoints.main.msl.bufferSizes.of: [2, 3, 6, 7, 8]
struct Look {
  float3 tint;
  float gain;
};
struct Cell {
  uint count;
  float weight;
};
ConstantBuffer<Look> Looks[2];      // buffer Looks[0]: f32 1 2 3 10
                                    // buffer Looks[1]: f32 4 5 6 20
ByteAddressBuffer Words[2];         // buffer Words[0]: u32 7
                                    // buffer Words[1]: u32 8 9 10
Buffer<float> Typed[2];             // buffer Typed[0]: f32 0.5
                                    // buffer Typed[1]: f32 0.25
RWStructuredBuffer<Cell> Cells[2];  // buffer Cells[0]: u32 100 f32 0
                                    // buffer Cells[1]: u32 200 f32 0 u32 300 f32 0
RWStructuredBuffer<uint> Out;

float gain_of(ConstantBuffer<Look> look) { return look.gain + look.tint.y; }

[numthreads(2, 1, 1)]
void main(uint i : SV_GroupIndex) {
  InterlockedAdd(Cells[i][i].count, Words[i].Load(4 * i));
  Cells[i][0].weight = gain_of(Looks[1 - i]) + Typed[i][0];
  Cells[i][1].weight = 1;
  // expect Cells[0]: u32 107 f32 25.5
  // expect Cells[1]: u32 200 f32 12.25 u32 309 f32 1
  uint size;
  Words[i].GetDimensions(size);
  Out[i] = size + Words[i].Load(8) + Words[1].Load(0);  // expect Out: u32 12 30
}
