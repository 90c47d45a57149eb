struct Surface {
  normal: vec3f,
  roughness: f32,
  albedo: vec3f,
  metalness: f32,
}
@group(0) @binding(0) var<uniform> size: u32;
@group(0) @binding(1) var<storage> surfaces: array<Surface>;
@group(0) @binding(2) var<storage, read_write> colors: array<vec4f>;

fn shade(s: Surface, n: vec3f, v: vec3f, l: vec3f) -> vec3f {
  let h = normalize(v + l);
  let nl = saturate(dot(n, l));
  let nv = saturate(dot(n, v));
  let nh = saturate(dot(n, h));
  let a = 0.1 + s.roughness * s.roughness;
  let d = nh * nh * (a * a - 1) + 1;
  let visibility = 0.5 / max(mix(2 * nl * nv, nl + nv, a), 0.001);
  let f0 = mix(vec3f(0.04), s.albedo, s.metalness);
  let fresnel = f0 + (1 - f0) * pow(1 - saturate(dot(v, h)) * 0.99, 5);
  return nl * (s.albedo * (1 - s.metalness) + fresnel * (a * a / (d * d) * visibility));
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= size {
    return;
  }
  let s = surfaces[id.x];
  let n = normalize(s.normal + 0.01);
  var color = vec3f();
  for (var i = 0; i < 16; i++) {
    color += shade(s, n, vec3f(0, 0, 1), normalize(vec3f(sin(f32(i)), cos(f32(i)), 1)));
  }
  colors[id.x] = vec4f(color, 1);
}
