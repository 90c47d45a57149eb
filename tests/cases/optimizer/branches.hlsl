// flags: -O2
StructuredBuffer<int> In;  // buffer In: i32 1 5 0
RWStructuredBuffer<int> Out;

struct Hit {
  int distance;
  int material;
};

[numthreads(1, 1, 1)]
void main() {
  // Members become values of their own, so the one that never changes is a constant.
  Hit hit;  // wgsl lacks: Hit
  hit.distance = 100;
  hit.material = 7;
  if (In[1] < hit.distance) hit.distance = In[1];
  Out[0] = hit.distance + hit.material * 6;  // expect Out: i32 47
  // wgsl contains: hit_distance + 42

  int3 v = int3(1, 2, 3);
  switch (In[0]) {
    case 0: v.x = 10; break;
    case 1:
      v.zy = v.xz;
      if (In[2] != 0) break;
      // Falls through.
    default: v.x += v.y;
  }
  Out[1] = v.x * 100 + v.y * 10 + v.z;  // expect Out: 431

  // The outer `x` is still needed after the inner one, of the same name, has been given its value.
  int x = In[1];
  for (int i = 0; i < 2; i++) {
    int outer = x;
    {
      int x = outer;
      for (int j = 0; j < In[0]; j++) x *= 3;
      outer += x;
    }
    x += outer;
  }
  Out[2] = x;  // expect Out: 125
}
