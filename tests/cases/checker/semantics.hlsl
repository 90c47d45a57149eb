struct Varyings {
  float4 position : SV_Position;
  float2 uv : TEXCOORD0;
  float2 again : TexCoord;  // error: 'TEXCOORD0' is used twice [duplicate-semantic]
  float fog;                // error: 'fog' needs a semantic [missing-semantic]
  Texture2D map : MAP;      // error: [bad-stage-type]
};

[shader("vertex")]
Varyings VSMain(uint3 id : SV_GroupID) {  // error: 'SV_GROUPID' is not an input of a vertex shader [misplaced-semantic]
  return (Varyings)0;
}

[shader("pixel")]
float4 PSMain() : SV_Target8 {  // error: [semantic-index]
  return 0;
}

[shader("compute")]
void CSMain() {}  // error: [thread-count]

[shader("geometry")]  // error: only vertex, pixel and compute shaders can be compiled [unsupported-stage]
void GSMain() {}
