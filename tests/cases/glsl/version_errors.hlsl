// targets: glsl-es300 glsl-es310 glsl-450
// flags: -T ps_6_0
[[vk::image_format("rg16f")]] RWTexture2D<float2> Motion;

void main() {
  Motion[uint2(0, 0)] = 1;  // error(glsl-es300): glsl-es300 has no writable buffers or textures; the lowest target that does is glsl-es310
  // error(glsl-es310)@-1: has no image format 'rg16f'; the lowest target that does is glsl-450 [needs-later-glsl]
}
