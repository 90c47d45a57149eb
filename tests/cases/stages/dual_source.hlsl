// targets: wgsl glsl-es310 glsl-330 glsl-450
// wgsl contains: @location(0) @blend_src(1) weight: vec4f
// reflection entryPoints.main.wgsl.requiredFeatures: ["dual-source-blending"]
struct Blend {
  [[vk::location(0), vk::index(0)]] float4 color : SV_Target0;
  [[vk::location(0), vk::index(1)]] float4 weight : SV_Target1;
};

[shader("pixel")]
Blend main(float4 color : COLOR) {
  Blend blend = {color, color.aaaa};
  return blend;
}
