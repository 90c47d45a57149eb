// flags: -T ps_6_0 -E PSMian
// error@any: there is no function 'PSMian' to be the entry point [no-entry-point]
// note@any: did you mean 'PSMain'?
float4 PSMain() : SV_Target { return 1; }
