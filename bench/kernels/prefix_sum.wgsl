@group(0) @binding(0) var<uniform> size: u32;
@group(0) @binding(1) var<storage> values: array<f32>;
@group(0) @binding(2) var<storage, read_write> totals: array<f32>;
var<workgroup> sums: array<f32, 256>;

@compute @workgroup_size(256)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) local: u32) {
  sums[local] = select(0.0, values[id.x], id.x < size);
  for (var stride = 1u; stride < 256; stride *= 2) {
    workgroupBarrier();
    var earlier = 0.0;
    if local >= stride {
      earlier = sums[local - stride];
    }
    workgroupBarrier();
    sums[local] += earlier;
  }
  totals[id.x] = sums[local];
}
