// glslang and Mesa reserve their extensions' names, and no name may pass 1024 characters.
// targets: glsl
// flags: -T ps_6_0
#define JOIN(a, b) a##b
#define TWICE(a) JOIN(a, a)
#define LONG TWICE(TWICE(TWICE(TWICE(TWICE(TWICE(TWICE(TWICE(name_))))))))

float average(float x) { return x / 2; }
float texture3DLod(float x) { return x + 1; }
float subgroupInclusiveAdd(float x) { return x + 2; }

float4 main(float devicecoherent : VALUE) : SV_Target {
  float LONG = average(devicecoherent);
  return subgroupInclusiveAdd(texture3DLod(LONG));
}
