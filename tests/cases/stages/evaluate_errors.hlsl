// flags: -T ps_6_0
// except: glsl-es300 glsl-330
float4 main(float a : A, centroid float b : B) : SV_Target {
  return float4(EvaluateAttributeSnapped(a * 2, 1),  // error: [not-an-attribute]
                EvaluateAttributeSnapped(b, 1),      // error(wgsl): [centroid-needs-vertex-shader]
                EvaluateAttributeCentroid(b), 0);
}
