[shader("vertex")]
float4 vertex(out uint id : ID) : SV_Position { return id = 0; }  // note: writes it as an integer

[shader("pixel")]
float4 pixel(float id : ID) : SV_Target { return id; }  // error: [stage-mismatch]
