// targets: msl
// flags: -T ps_6_0
float4 main(float4 wide[31] : WIDE,
            float last : LAST) : SV_Target {  // error: limit of 124 components of fragment input [msl-limit]
  float4 sum = last;
  for (int i = 0; i < 31; ++i) sum += wide[i];
  return sum;
}
