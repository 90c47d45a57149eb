// targets: msl
// flags: -Zi
RWStructuredBuffer<uint> Out;  // expect Out: u32 1 2

// msl matches: #line 8( ".*")?\n\[\[max_total
// msl matches: #line 9\n  Out\[0\] = 1u;\n#line 20 "other.hlsl"\n  store_Out
[numthreads(1, 1, 1)]
void main() {
  Out[0] = 1;
#line 20 "other.hlsl"
  Out[1] = 2;
}
