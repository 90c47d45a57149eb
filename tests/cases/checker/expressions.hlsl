struct Linear {
  float3 rgb;
};
struct Encoded {
  float3 rgb;
};

void expressions(float2 uv, float4x4 m, Linear color, Texture2D map) {
  float a = uv.z;              // error: 'z' is not a component of 'float2' [no-such-component]
  float b = m._m04;            // error: [no-such-component]
  float c = uv[2];             // error: [no-such-lane]
  float d = color[0];          // error: [not-indexable]
  float3 e = uv;               // error: cannot convert from 'float2' to 'float3' [no-conversion]
  Encoded f = color;           // error: [no-conversion]
  float3 g = float3(uv);       // error: 'float3' has 3 elements, but 2 are given [element-count]
  float4 h = {uv, map, 1};     // error: [bad-element]
  Linear i = Linear(1, 2, 3);  // error: [no-constructor]
  float j = ~uv.x;             // error: [bad-operand]
  float4 k = m + uv.xxyy;      // error: '+' does not apply to 'float4x4' and 'float4' [bad-operands]
  bool2 l = uv > 0 && uv < 1;  // error: use 'and', or compile with -HV 2018 [vector-logic]
  float2 n = uv > 0 ? 1 : 0;   // error: use 'select'
  float o = uv(1);             // error: [not-callable]
  map.Load<1>(0);              // error: [method-template-arguments]
}
