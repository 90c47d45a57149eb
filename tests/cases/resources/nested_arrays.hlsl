// Arrays of several dimensions, in structs, sliced, and indexed by the thread.
// except: glsl-es300 glsl-330
struct Tint {
  float4 color;
};
struct Material {
  Texture2D<float> maps[2][2];
  float scale;
};
Material Materials[2];  // buffer $Globals: f32 1 0 0 0 10
// texture Materials.maps[0]: r32float 1x1 f32 0
// texture Materials.maps[1]: r32float 1x1 f32 1
// texture Materials.maps[2]: r32float 1x1 f32 2
// texture Materials.maps[3]: r32float 1x1 f32 3
// texture Materials.maps[4]: r32float 1x1 f32 4
// texture Materials.maps[5]: r32float 1x1 f32 5
// texture Materials.maps[6]: r32float 1x1 f32 6
// texture Materials.maps[7]: r32float 1x1 f32 7
ConstantBuffer<Tint> Tints[2][1];
// buffer Tints[0]: f32 100 0 0 0
// buffer Tints[1]: f32 200 0 0 0
RWStructuredBuffer<float> Out;  // expect Out: f32 102 250

float pick(Texture2D<float> row[2], uint i) { return row[NonUniformResourceIndex(i)].Load(0); }
float shade(Material material, uint i) { return pick(material.maps[1 - i], i) * material.scale; }

[numthreads(2, 1, 1)]
void main(uint i : SV_GroupIndex) { Out[i] = shade(Materials[i], i) + Tints[i][0].color.x; }
