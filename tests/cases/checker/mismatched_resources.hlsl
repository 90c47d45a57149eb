RWStructuredBuffer<int> Numbers;
RWStructuredBuffer<float3> Points;
RWStructuredBuffer<int> Out;

struct HoldsNumbers {
  RWStructuredBuffer<int> items;
};
struct HoldsPoints {
  RWStructuredBuffer<float3> items;
};

[numthreads(1, 1, 1)]
void main() {
  HoldsNumbers numbers = {Points};            // error: [mismatched-element]
  HoldsPoints points = (HoldsPoints)numbers;  // error: [mismatched-element]
  RWStructuredBuffer<int> both[2] = {Numbers, points};  // error: [mismatched-element]
  Out[0] = both[Out[1]][0];
}
