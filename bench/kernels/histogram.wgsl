@group(0) @binding(0) var<uniform> size: u32;
@group(0) @binding(1) var<storage> pixels: array<vec4f>;
@group(0) @binding(2) var<storage, read_write> counts: array<atomic<u32>>;
var<workgroup> bins: array<atomic<u32>, 256>;

@compute @workgroup_size(256)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) local: u32) {
  atomicStore(&bins[local], 0);
  workgroupBarrier();
  if id.x < size {
    let luminance = dot(pixels[id.x].rgb, vec3f(0.25, 0.5, 0.25));
    atomicAdd(&bins[u32(saturate(luminance) * 255)], 1);
  }
  workgroupBarrier();
  atomicAdd(&counts[local], atomicLoad(&bins[local]));
}
