@group(0) @binding(0) var<uniform> size: u32;
@group(0) @binding(1) var<storage> matrices: array<f32>;
@group(0) @binding(2) var<storage, read_write> product: array<f32>;
var<workgroup> left: array<array<f32, 8>, 8>;
var<workgroup> right: array<array<f32, 8>, 8>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_id) local: vec3u) {
  var sum = 0.0;
  for (var tile = 0u; tile < size; tile += 8) {
    left[local.y][local.x] = matrices[id.y * size + tile + local.x];
    right[local.y][local.x] = matrices[(size + tile + local.y) * size + id.x];
    workgroupBarrier();
    for (var k = 0u; k < 8; k++) {
      sum += left[local.y][k] * right[k][local.x];
    }
    workgroupBarrier();
  }
  product[id.y * size + id.x] = sum;
}
