// The stand-in for Metal accepts sound MSL, rejects ordinary mistakes, and stops at undefined behaviour.
import assert from 'node:assert/strict';
import test from 'node:test';
import metal, { validate } from './targets/msl.mjs';

/** A kernel with `body` as its last statement. @param {string} body @param {string} [before] */
const kernel = (body, before = '') => `#include <metal_stdlib>
using namespace metal;
struct Light { packed_float3 color; float4x4 view; };
${before}
void scale(thread float& x) { x *= 2; }
kernel void run(device Light* lights [[buffer(0)]], constant Light& sun [[buffer(1)]], device atomic_uint* count [[buffer(2)]],
                texture2d<float> map [[texture(0)]], texture2d<float, access::write> out [[texture(1)]], sampler smooth [[sampler(0)]]) {
  float4 v = float4(sun.color, 1.0);
  int2 i = int2(v.xy);
  ${body}
}`;

/** @param {string} declarations */
const beside = (declarations) => kernel('', declarations);

const sound = kernel(
  `threadgroup Light shared;
  shared = lights[0];
  lights[1].color = v.x > 0 ? sun.color : shared.color;
  v.zx = (sun.view * v).rg + select(float2(0), float2(i), i < 2);
  out.write(map.sample(smooth, v.xy, level(1), i), uint2(i));
  atomic_fetch_add_explicit(count, as_type<uint>(v.w), memory_order_relaxed);`,
  `constant float kGain = 2;
  struct Varyings { float4 position [[position]]; int id [[user(id), flat]]; };
  fragment half4 shade(Varyings in [[stage_in]], bool is_front [[front_facing]]) { return half4(in.position); }`,
);

/** Each with what the complaint must say. @type {Record<string, [string, RegExp]>} */
const mistakes = {
  'an implicit conversion between vectors': [kernel('float2 f = i;'), /no viable conversion/],
  'a vector that is cut short implicitly': [kernel('float3 f = v;'), /no viable conversion/],
  'arithmetic on vectors of two types': [kernel('v.xy + i;'), /invalid operands/],
  'too few components': [kernel('float4 f = float4(v.xy, 1.0);'), /no matching constructor/],
  'a component that does not exist': [kernel('int z = i.z;'), /no such component/],
  'a component assigned twice': [kernel('v.xx = v.yz;'), /assigned twice/],
  'a reference to a component': [kernel('scale(v.x);'), /no matching function/],
  'a vector as a condition': [kernel('if (v < 1) return;'), /not contextually convertible/],
  'a remainder of floats': [kernel('v = v % v;'), /invalid operands/],
  'a call that is ambiguous': [kernel('max(v.x, i.x);'), /ambiguous/],
  "HLSL's name for a function": [kernel('lerp(v, v, v);'), /undeclared identifier/],
  'a dot product of integers': [kernel('dot(i, i);'), /no matching function/],
  'matrices of the wrong shapes': [kernel('sun.view * v.xyz;'), /invalid operands/],
  'a bit cast between sizes': [kernel('as_type<uint>(v);'), /one size/],
  'a double': [kernel('double d = 1;'), /poisoned/],
  'a wrong layout': [
    beside('struct S { float3 a; float b; }; static_assert(sizeof(S) == 16, "");'),
    /static assertion/,
  ],
  'a write to constant memory': [kernel('sun.view = lights[0].view;'), /no viable overloaded '='/],
  'device memory as thread memory': [kernel('thread Light& l = lights[0];'), /address space/],
  'constant memory as device memory': [
    kernel('const device Light* l = &sun;'),
    /cannot initialize|address space/,
  ],
  'a row of device memory as thread memory': [
    kernel('thread float4& r = lights[0].view[0];'),
    /address space/,
  ],
  'threadgroup memory outside a kernel': [beside('void f() { threadgroup float x; }'), /non-kernel function/],
  'a reference with no address space': [beside('void f(float& x) {}'), /no address space/],
  'a mutable global': [beside('float total = 0;'), /program scope/],
  'an atomic on plain memory': [
    kernel('atomic_load_explicit((device uint*)lights, memory_order_relaxed);'),
    /no matching function/,
  ],
  'an atomic read as a number': [kernel('uint n = count[0];'), /no viable conversion/],
  'a strong compare-exchange': [
    kernel('atomic_compare_exchange_strong_explicit(count);'),
    /undeclared identifier/,
  ],
  'signed texel coordinates': [kernel('map.read(i);'), /no matching member/],
  'a write to a sampled texture': [kernel('map.write(v, uint2(i));'), /cannot be written/],
  'a comparison with a colour texture': [
    kernel('map.sample_compare(smooth, v.xy, 0.5);'),
    /only a depth texture/,
  ],
  'a function of a later version': [kernel('out.atomic_exchange(uint2(i), v);'), /no member named/],
  'a SIMD-group sum of longs': [kernel('simd_sum(1l);'), /64-bit/],
  'a name that the library has': [beside('struct level {}; void f(level l) {}'), /ambiguous/],
  'a missing return': [beside('int f() {}'), /does not return/],
  'two buffers at one index': [
    beside('kernel void k(device int* a [[buffer(0)]], device int* b [[buffer(0)]]) {}'),
    /repeats/,
  ],
  'an index past the table': [beside('kernel void k(sampler s [[sampler(16)]]) {}'), /past the last/],
  "another stage's attribute": [beside('kernel void k(uint v [[vertex_id]]) {}'), /cannot be \[\[vertex_id/],
  'an attribute of the wrong type': [
    beside('kernel void k(int3 t [[thread_position_in_grid]]) {}'),
    /cannot be/,
  ],
  'a vertex with no position': [
    beside('struct V { float4 c; }; vertex V v() { return {}; }'),
    /no \[\[position/,
  ],
  'a derivative that a kernel reaches': [
    kernel('slope(v.x);', 'float slope(float x) { if (x < 0) { return 0; } return dfdx(x); }'),
    /kernel function cannot call 'dfdx'/,
  ],
  'a SIMD-group function in a vertex function': [
    beside('vertex float4 v() { return simd_sum(1.0); }'),
    /vertex function cannot call/,
  ],
  'a writable texture as a local': [
    kernel('texture2d<float, access::write> copy = out;'),
    /cannot be writable/,
  ],
  'a write to a const texture': [
    beside('void f(const texture2d<float, access::write> t) { t.write(0, 0); }'),
    /no matching member/,
  ],
  'barycentrics at the centroid': [
    beside('fragment void f(float3 b [[barycentric_coord, centroid_perspective]]) {}'),
    /only at the center/,
  ],
  'blend sources of two types': [
    beside(
      'struct C { float4 a [[color(0)]]; half4 b [[color(0), index(1)]]; }; fragment C f() { return {}; }',
    ),
    /other color/,
  ],
  'grid positions of two widths': [
    beside('kernel void k(uint2 t [[thread_position_in_grid]], uint g [[threadgroup_position_in_grid]]) {}'),
    /differ in width/,
  ],
  'a stage input with no members': [beside('struct V {}; fragment void f(V v [[stage_in]]) {}'), /empty/],
  'a bool between stages': [
    beside('struct V { bool b [[user(b)]]; }; fragment void f(V v [[stage_in]]) {}'),
    /cannot be/,
  ],
};

test('the stand-in accepts sound MSL', () => validate(sound, '2.4'));

for (const [name, [code, complaint]] of Object.entries(mistakes)) {
  test(`the stand-in rejects ${name}`, () => assert.rejects(validate(code, '2.4'), complaint));
}

/** @type {Record<string, [string, RegExp]>} */
const faults = {
  'signed overflow': ['Data[0] += 1;', /undefined behaviour/],
  'a write past the end of a buffer': ['Data[1] = 1;', /past the end/],
};

for (const [name, [body, complaint]] of Object.entries(faults)) {
  test(`a run stops at ${name}`, async () => {
    const bindings = [
      { name: 'Data', role: 'resource', type: 'RWStructuredBuffer<int>', msl: { buffer: 0 } },
    ];
    const entryPoints = [{ workgroupSize: [1, 1, 1], msl: { name: 'run' }, overrides: [], bindings }];
    const { error } = await metal[0].implementations[0].run({
      target: 'msl',
      programs: [
        {
          files: { 'out.metal': `kernel void run(device int* Data [[buffer(0)]]) { ${body} }` },
          reflection: { entryPoints, msl: { version: '2.4' } },
        },
      ],
      scene: {
        resources: { Data: { bytes: Uint8Array.of(255, 255, 255, 127) } },
        overrides: {},
        dispatch: [1, 1, 1],
        readBack: [],
      },
    });
    assert.match(error ?? '', complaint);
  });
}
