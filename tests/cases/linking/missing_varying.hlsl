[shader("vertex")]
float4 vertex() : SV_Position { return 0; }  // note: 'vertex' is declared here

[shader("pixel")]
float4 pixel(float4 color : COLOR) : SV_Target { return color; }  // error: reads COLOR0, which 'vertex' does not write [stage-mismatch]
