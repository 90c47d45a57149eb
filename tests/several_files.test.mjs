// Compiles that have more than one input: pipelines, prototypes, libraries and `diff`.
/** @import { Json } from './harness/types.js' */
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test, { after } from 'node:test';
import { compile, inTemporaryFolder, refract } from './harness/compiler.mjs';
import { loadTargets } from './harness/judge.mjs';

const targets = (await loadTargets()).filter(({ name }) => ['wgsl', 'glsl-330', 'msl'].includes(name));
after(() => {
  for (const { implementations } of targets) for (const each of implementations) each.close();
});

/** @param {Record<string, string>} files @param {string} args */
const run = (files, args) => inTemporaryFolder(files, (cwd) => refract(args.split(' '), { cwd }));

/** @param {Record<string, string>} files @param {string} flags @param {(typeof targets)[0]} target */
function build(files, flags, target) {
  return inTemporaryFolder(files, (folder) => {
    const paths = Object.keys(files).map((name) => path.join(folder, name));
    const { program, stderr } = compile([...paths, ...flags.split(' ').filter(Boolean)], target);
    assert.ok(program, stderr);
    return program;
  });
}

/** Draws one pixel on each of the target's implementations, and checks it.
 * @param {(typeof targets)[0]} target @param {Json} program @param {Record<string, number[]>} buffers @param {number[]} expected
 */
async function expectPixel(target, program, buffers, expected) {
  /** @param {number[]} values */
  const bytes = (values) => new Uint8Array(new Float32Array(values).buffer);
  /** @type {Json} */
  const scene = {
    resources: {
      ...Object.fromEntries(
        Object.entries(buffers).map(([name, values]) => [name, { bytes: bytes(values) }]),
      ),
      SV_Target0: {
        bytes: bytes([0, 0, 0, 0]),
        texture: { format: 'rgba32float', size: [1, 1, 1], mips: 1, samples: 1 },
      },
    },
    overrides: {},
    dispatch: [1, 1, 1],
    draw: { vertices: 3, instances: 1, topology: 'triangle-list', frontFace: 'cw', attributes: {} },
    readBack: ['SV_Target0'],
  };
  for (const implementation of target.implementations) {
    const { error, readBack } = await implementation.run({ target: target.name, programs: [program], scene });
    assert.equal(error, undefined);
    if (implementation.onlyValidates) continue;
    assert.deepEqual(new Uint8Array(readBack?.SV_Target0 ?? []), bytes(expected));
  }
}

const shared = 'struct Pair { float a, b; }; cbuffer Shared : register(b1) { Pair pair; };\n';
const vertex = `${shared} float offset;
  float4 main(uint id : SV_VertexID, out float unused : OTHER, out float value : VALUE) : SV_Position {
    unused = 0;
    value = pair.a + offset;
    return float4(id == 1 ? 3 : -1, id == 2 ? -3 : 1, 0, 1);
  }`;
const pixel = `${shared} float2 scale; float sum(Pair pair);
  float4 main(nointerpolation float value : VALUE) : SV_Target { return float4(value, sum(pair), scale); }`;
const library = 'struct Pair { float a, b; }; export float sum(Pair pair) { return pair.a + pair.b; }';
const pipeline = { 'v.hlsl': vertex, 'p.hlsl': pixel, 'sum.hlsl': library };
const profiles = '-T vs_6_0 -T ps_6_0';

for (const target of targets) {
  test(`${target.name}: files share slots, link by semantic and fill each other's prototypes`, async () => {
    const program = build(pipeline, profiles, target);
    assert.deepEqual(
      program.reflection.entryPoints.map((/** @type {Json} */ entry) => entry.name),
      ['v_main', 'p_main'],
    );
    const buffers = { Shared: [1, 2, 0, 0], $Globals: [10, 0, 0, 0], $Globals2: [5, 6, 0, 0] };
    await expectPixel(target, program, buffers, [11, 3, 5, 6]);
  });

  test(`${target.name}: a library, after its preamble, supplies what another compile leaves to the host`, async () => {
    const exported = 'export float2 spread(float x) { return float2(x + ddx(x), x * 3); }';
    const { files, reflection } = build({ 'library.hlsl': exported }, '', target);
    const key = target.name.slice(0, 4);
    const { preamble } = reflection.entryPoints[0][key];
    const code = Object.values(files)[0];
    assert.doesNotMatch(code, /#version|diagnostic\(|main/);

    const user = `[[refract::host]] float2 spread(float x);
      float4 main(nointerpolation float value : VALUE) : SV_Target { return spread(value).xyxy; }`;
    const program = build({ 'v.hlsl': vertex, 'p.hlsl': user }, profiles, target);
    assert.deepEqual(program.reflection.entryPoints[1][key].requires, [
      { name: 'spread', spelling: 'spread', type: 'float2', parameters: ['float'] },
    ]);
    const name = key === 'glsl' ? 'out.p_main.glsl' : `out${target.extension}`;
    program.files[name] = preamble + code + program.files[name].replace(/^#version.*/, '');
    await expectPixel(target, program, { Shared: [2, 0, 0, 0], $Globals: [0, 0, 0, 0] }, [2, 6, 2, 6]);
  });
}

for (const [change, message] of /** @type {const} */ ([
  [
    { 'p.hlsl': pixel.replace('b1', 'b2') },
    /p.hlsl:1:.*another binding.*\[declared-differently\].*v.hlsl:1:/s,
  ],
  [{ 'p.hlsl': pixel.replace('a, b;', 'a, b, c;') }, /'Shared' has another type/],
  [{ 'p.hlsl': pixel.replace(': VALUE', ': LOST') }, /p.hlsl:3:.*\[stage-mismatch\].*v.hlsl:3:/s],
  [{ 'sum.hlsl': library.replace('float sum', 'int sum') }, /\[undefined-function\]/],
  [{ 'again.hlsl': library }, /\[exported-twice\]/],
  [
    {
      'sum.hlsl':
        'struct Pair { float a, b; }; float back(Pair p); export float sum(Pair p) { return back(p); }',
      'back.hlsl':
        'struct Pair { float a, b; }; float sum(Pair p); export float back(Pair p) { return sum(p); }',
    },
    /\[recursion\]/,
  ],
])) {
  test(`files that disagree: ${message.source}`, () => {
    const files = { ...pipeline, ...change };
    const { status, stderr } = run(files, `${Object.keys(files).join(' ')} ${profiles}`);
    assert.equal(status, 1);
    assert.match(stderr, message);
  });
}

const original = `cbuffer Frame { float gain; float bias; }; RWStructuredBuffer<float> Out;
  float adjust(float x) { return x * gain + bias; }
  [shader("compute")] [numthreads(8, 1, 1)] void main(uint id : SV_DispatchThreadID) {
    float total = 0;
    for (uint i = 0; i < 4; ++i) total += Out[id + i];
    Out[id] = adjust(total);
  }`;
const rewritten = `cbuffer Settings { float a; float b; }; RWStructuredBuffer<float> Data;
  static const uint kCount = 2 * 2;
  [shader("compute")] [numthreads(8, 1, 1)] void renamed(uint thread : SV_DispatchThreadID) {
    const float shift = b;
    float unused = a * 5, sum = 0;
    for (uint k = 0; k < kCount; k++) sum = sum + Data[k + thread];
    Data[thread] = shift + a * sum;
  }`;

for (const [what, changed, report] of [
  ['names, order, folding and a helper', rewritten, 'interface: same\ncode: same\n'],
  ['a constant', original.replace('i < 4', 'i < 5'), 'interface: same\ncode: changed\n  main\n'],
  [
    'operands',
    original.replace('x * gain + bias', 'x * bias + gain'),
    'interface: same\ncode: changed\n  main\n',
  ],
  [
    'a layout',
    original.replace('float bias', 'int bias'),
    'interface: changed\n  - main: group 0 binding 0: float at 4 (Frame.bias)\n' +
      '  + main: group 0 binding 0: int at 4 (Frame.bias)\ncode: changed\n  main\n',
  ],
]) {
  test(`diff of ${what}`, () => {
    assert.equal(run({ 'a.hlsl': original, 'b.hlsl': changed }, 'diff a.hlsl b.hlsl').stdout, report);
  });
}

test('diff sees a read move past a write', () => {
  /** @param {string} body */
  const shader = (body) =>
    `RWStructuredBuffer<float> B; [numthreads(1, 1, 1)] void main(uint i : SV_GroupID) { ${body} }`;
  const files = {
    'a.hlsl': shader('float x = B[i]; B[0] = 1; B[1] = x;'),
    'b.hlsl': shader('B[0] = 1; B[1] = B[i];'),
  };
  assert.match(run(files, 'diff -T cs_6_0 a.hlsl b.hlsl').stdout, /interface: same\ncode: changed/);
});

test('the name map gives the names that minified code has', () => {
  inTemporaryFolder({ 'a.hlsl': original }, (cwd) => {
    const { stdout } = refract(['a.hlsl', '--minify', '--name-map', 'map.json'], { cwd });
    const [{ names }] = JSON.parse(fs.readFileSync(path.join(cwd, 'map.json'), 'utf8'));
    assert.ok(stdout.includes(`fn ${names.adjust}(${names['adjust.x']}:`), stdout);
    assert.match(stdout, /fn main\(/);
    assert.doesNotMatch(stdout, /adjust|total|gain/);
  });
});
