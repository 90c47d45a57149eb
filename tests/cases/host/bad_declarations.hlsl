[[refract::raw("wgsl", "f($1)")]] void one(float x);  // error: [bad-raw-operand]
[[refract::host]] double wide();                      // error: [bad-host-type]

[shader("vertex")]
float4 main() : SV_Position {
  one(float(wide()));
  return 0;
}
