@group(0) @binding(0) var<uniform> size: u32;
@group(0) @binding(1) var<storage> image: array<vec4f>;
@group(0) @binding(2) var<storage, read_write> blurred: array<vec4f>;
const weights = array(0.0625, 0.25, 0.375, 0.25, 0.0625);

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  var sum = vec4f();
  for (var y = 0; y < 5; y++) {
    for (var x = 0; x < 5; x++) {
      let at = vec2u(clamp(vec2i(id.xy) + vec2i(x, y) - 2, vec2i(), vec2i(i32(size) - 1)));
      sum += image[at.y * size + at.x] * (weights[x] * weights[y]);
    }
  }
  blurred[id.y * size + id.x] = sum;
}
