struct Particle {
  position: vec3f,
  age: f32,
  velocity: vec3f,
  drag: f32,
}
@group(0) @binding(0) var<uniform> size: u32;
@group(0) @binding(1) var<storage> before: array<Particle>;
@group(0) @binding(2) var<storage, read_write> after: array<Particle>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= size {
    return;
  }
  var p = before[id.x];
  p.velocity += (vec3f(0, -9.8, 0) - p.velocity * p.drag) * 0.016;
  p.position += p.velocity * 0.016;
  if p.position.y < 0.1 {
    p.velocity = reflect(p.velocity, vec3f(0, 1, 0));
  }
  p.age += 0.016;
  after[id.x] = p;
}
