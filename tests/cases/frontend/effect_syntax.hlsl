// flags: --dump ast
float Speed <string Label = "Speed"; float Most = 9;> = 2;  // warning: [effect-syntax]
SamplerState Smooth { Filter = MIN_MAG_MIP_LINEAR; };  // warning: [effect-syntax]
sampler2D Old = sampler_state { Texture = <Map>; };  // warning: [effect-syntax]
VertexShader Compiled = compile vs_2_0 Place();  // warning: [effect-syntax]
technique10 Draw <int Order = 1;> {  // warning: [effect-syntax]
  pass { SetPixelShader(CompileShader(ps_4_0, Shade())); }
}
float After;
// output matches: Declarator Speed @2:7\n +value: Integer 2
// output contains: Declarator After
// output lacks: SetPixelShader
