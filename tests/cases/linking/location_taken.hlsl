[shader("vertex")]
float4 main([[vk::location(1)]] float2 a : A,  // note: 'a' has it
            [[vk::location(1)]] float2 b : B)  // error: [location-taken]
    : SV_Position {
  return float4(a, b);
}
