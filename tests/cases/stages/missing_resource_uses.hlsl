// targets: wgsl
RWStructuredBuffer<float4> Log;
RWStructuredBuffer<float4> Shared;

[shader("vertex")]
float4 writer(float4 position : POSITION) : SV_Position {
  Log[0] = position;  // error: cannot write to 'Log'
  return position;
}

[shader("vertex")]
float4 reader(float4 position : POSITION) : SV_Position {
  return Shared[0];  // error: in a module that writes it; compile the stages apart [vertex-write]
}

[shader("pixel")]
void pixel_main() {
  Shared[0] = 1;
}
