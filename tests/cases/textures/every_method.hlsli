// Calls every method that a `TEXTURE<T>` has.
#ifndef TEXTURE
#define TEXTURE Texture2D
#define AXES 2
#define LAYERS 0
#endif
#ifndef T
#define T float4
#endif
#ifdef CUBE
#define OFFSET(texels)
#else
#define OFFSET(texels) , texels
#endif

TEXTURE<T> Color;
TEXTURE<float> Depth;
TEXTURE<int2> Ids;
SamplerState Linear;
SamplerComparisonState Less;

float main(float4 input : TEXCOORD) : SV_Target {
  vector<float, AXES + LAYERS> at = (vector<float, AXES + LAYERS>)input;
  vector<float, AXES> slope = (vector<float, AXES>)input;
  float z = input.w;
  int n = input.z;

  float sum = Color.Sample(Linear, at OFFSET(1)).x + Color.Sample(Linear, at OFFSET(n), z).x;
  sum += Color.SampleBias(Linear, at, z OFFSET(1)).x + Color.SampleLevel(Linear, at, z OFFSET(n)).x;
  sum += Color.SampleGrad(Linear, at, slope, slope OFFSET(-8)).x;
  sum += Color.CalculateLevelOfDetail(Linear, slope) + Color.CalculateLevelOfDetailUnclamped(Linear, slope);

#if AXES < 3 || defined(CUBE)
  sum += Depth.SampleCmp(Less, at, z OFFSET(1)) + Depth.SampleCmpLevelZero(Less, at, z OFFSET(n));
  sum += Depth.Sample(Linear, at) + Depth.SampleLevel(Linear, at, z) + Depth.SampleBias(Linear, at, z);
  sum += Depth.CalculateLevelOfDetail(Less, slope);
#endif
#if AXES < 3
  sum += Depth.SampleCmp(Less, at, z, n) + Depth.SampleCmp(Less, at, z, 1, z) + Depth.SampleCmpLevel(Less, at, z, z, 1);
  sum += Depth.SampleCmpBias(Less, at, z, z) + Depth.SampleCmpGrad(Less, at, z, slope, slope);
#endif
#if AXES == 2 || defined(CUBE)
  sum += Color.GatherGreen(Linear, at OFFSET(n)).x + Ids.Gather(Linear, at OFFSET(1)).x;
  sum += Depth.Gather(Linear, at).x + Depth.GatherCmp(Less, at, z OFFSET(n)).x;
#endif
#if AXES == 2
  sum += Depth.GatherCmpAlpha(Less, at, z).x + Depth.GatherCmpRed(Less, at, z, 0, 1, n, 3).x;
#endif
#ifndef CUBE
  sum += Color.Load(n, 1).x + Depth.Load(n) + Ids[at].y + Ids.mips[n][at].x;
#endif
  return sum;
}
