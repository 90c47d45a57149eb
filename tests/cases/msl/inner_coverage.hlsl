// targets: msl
// flags: -T ps_6_0
float4 main(uint inner : SV_InnerCoverage) : SV_Target { return inner; }  // error: MSL has no form of SV_INNERCOVERAGE
