// A declared array of structs is an array of each resource, with the data in $Globals.
// targets: wgsl msl
struct Material {
  StructuredBuffer<float> tables[2];
  float scale;
};
// buffer $Globals: f32 2 0 0 0 3
// buffer Materials.tables[0]: f32 1
// buffer Materials.tables[1]: f32 2
// buffer Materials.tables[2]: f32 3
// buffer Materials.tables[3]: f32 4
Material Materials[2];
StructuredBuffer<uint> In;  // buffer In: u32 0 1
RWStructuredBuffer<float> Out;

float scaled(Material material, uint i) { return material.tables[i][0] * material.scale; }
float first_of(StructuredBuffer<float> tables[], uint i) { return tables[i][0]; }

[numthreads(1, 1, 1)]
void main() {
  Out[0] = scaled(Materials[In[1]], In[0]);      // expect Out: f32 9
  Out[1] = scaled(Materials[0], In[1]);          // expect Out: 4
  Out[2] = first_of(Materials[1].tables, In[1]);  // expect Out: 4
}
