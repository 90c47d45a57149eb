out int Result;  // error: 'out' does not apply to a global [misplaced-modifier]
static uniform int Both;  // error: 'static' and 'uniform' cannot be used together [conflicting-modifiers]
row_major float3 Direction;  // error: 'row_major' does not apply to a 'float3'
unorm int Level;  // error: 'unorm' does not apply to a 'int'
globallycoherent Texture2D Map;  // error: 'globallycoherent' does not apply
typedef static int Counter;  // error: 'static' does not apply to a typedef
typedef int One = 1;  // error: 'One' cannot be initialized

cbuffer Frame { float3 Tint : packoffset(c0.z); };  // error: a 'float3' cannot start 8 bytes into a row [misaligned-packoffset]

struct Holder {
  const int fixed;
  groupshared int value;  // error: 'groupshared' does not apply to a field
  static int operator+(int other) { return 0; }  // error: must be a member of a struct, and not static [bad-operator]
  int operator-(int a, int b) { return 0; }  // error: must have fewer parameters
};

void keep(static int n) {}  // error: 'static' does not apply to a parameter
void fill(out const int n) {}  // error: 'const' and 'out' cannot be used together
void gap(int a = 1, int b) {}  // error: the parameter 'b' needs a default, as the one before it has [bad-default]
void give(out int n = 1) {}  // error: is an output, so it cannot have a default

[numthreads(1, 1, 1)]
void main() {
  Holder holder;
  holder.fixed = 1;  // error: [not-assignable]
  uniform int local;  // error: 'uniform' does not apply to a local variable
  float2 uv : TEXCOORD;  // error: 'TEXCOORD' does not apply to a local variable
}
