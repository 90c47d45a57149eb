export float noise(float2 p) {
  return frac(sin(dot(p, float2(13, 78))) * 43758);
}
