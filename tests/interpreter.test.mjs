// `refract run`.
import assert from 'node:assert/strict';
import test from 'node:test';
import { parseCase } from './harness/case.mjs';
import { inTemporaryFolder, projectFiles, readProjectFile, refract } from './harness/compiler.mjs';
import { interpret } from './harness/interpreter.mjs';
import { describeMismatch } from './harness/values.mjs';

/** @param {string} source @param {unknown} input @param {string[]} args */
function run(source, input, ...args) {
  const files = { 'a.hlsl': source, 'a.json': typeof input === 'string' ? input : JSON.stringify(input) };
  return inTemporaryFolder(files, (cwd) => refract(['run', 'a.hlsl', '--input', 'a.json', ...args], { cwd }));
}

/** @param {string} body */
const kernel = (body, threads = 1) =>
  `RWStructuredBuffer<int> Out;\n[numthreads(${threads}, 1, 1)] void main(uint id : SV_DispatchThreadID) {\n${body}\n}`;
const twoInts = { buffers: { Out: [0, 0] } };

test('compute cases give their expected values, before and after each pass', (t) => {
  const failures = [];
  let count = 0;
  for (const file of projectFiles('tests/cases', /\.hlsl$/)) {
    const { flags, scene, expected, targets, except } = parseCase(file, readProjectFile(file));
    if (!scene || scene.draw || flags.includes('--shader-sampler')) continue;
    const hasTextures = Object.values(scene.resources).some(({ texture }) => texture);
    // What one target alone is expected to give is not Direct3D's meaning.
    if (targets.length > 0 || except.includes('wgsl')) continue;
    const { status, stderr, readBack } = interpret(
      [file, '-I', 'tests/include', ...flags, ...(hasTextures ? [] : ['--check-passes'])],
      scene,
    );
    if (/\[run-(unsupported|entry)\]/.test(stderr)) {
      t.diagnostic(`not run: ${/.*error: .*/.exec(stderr)}`);
      continue;
    }
    ++count;
    const mismatches =
      status === 0
        ? Object.entries(expected).map(([name, values]) => describeMismatch(readBack[name], values))
        : [stderr];
    failures.push(...mismatches.filter(Boolean).map((mismatch) => `${file}: ${mismatch}`));
  }
  assert.deepEqual(failures, []);
  assert.ok(count > 0);
});

test('buffers are read and written in the shape of their types', () => {
  const source = `struct Body { float2 at; bool is_free; uint64_t id; };
    cbuffer Step { float2x2 turn; float time; };
    RWStructuredBuffer<Body> Bodies;
    AppendStructuredBuffer<float> Log;
    [numthreads(1, 1, 1)] void main(uint i : SV_DispatchThreadID) {
      if (Bodies[i].is_free) Bodies[i].at = mul(turn, Bodies[i].at);
      Bodies[i].id--;
      Log.Append(time / i);
    }`;
  const input = `{"dispatch": [2], "buffers": {"Step": {"turn": [[0, -1], [1, 0]], "time": 0.5}, "Log": {"length": 3}, "Log.counter": 1,
    "Bodies": [{"at": [1, 2], "is_free": true, "id": 18446744073709551615}, {"at": [3, 4], "id": 8}]}}`;
  const { stdout, stderr } = run(source, input, '--check-passes');
  assert.equal(stderr, '');
  assert.match(stdout, /18446744073709551614/);
  assert.deepEqual(JSON.parse(stdout), {
    Log: [0, 'inf', 0.5],
    'Log.counter': 3,
    Bodies: [
      { at: [-2, 1], is_free: true, id: 2 ** 64 },
      { at: [3, 4], is_free: false, id: 7 },
    ],
  });
});

test('a plain function takes arguments, and gives its result and its outputs', () => {
  const source = `float Scale; static float twice = 2 * Scale;
    float3 grow(float3 v, inout int calls, out float size) { calls++; size = length(v); return v * twice; }`;
  for (const level of ['-O1', '-O2']) {
    const { stdout } = run(
      source,
      { arguments: [[3, 0, 4], 7], buffers: { $Globals: { Scale: 5 } } },
      '-E',
      'grow',
      level,
    );
    assert.deepEqual(JSON.parse(stdout), { result: [30, 0, 40], calls: 8, size: 5 });
  }
});

test('workgroups share memory across barriers, and waves have the size that is asked for', () => {
  const source = `groupshared int tile[8];
    ${kernel('tile[id % 8] = id; GroupMemoryBarrierWithGroupSync(); InterlockedAdd(Out[id / 8], tile[7 - id % 8] * WavePrefixSum(1));', 8)}`;
  const { stdout } = run(source, { ...twoInts, dispatch: [2], waveSize: 4 }, '--check-passes');
  assert.deepEqual(JSON.parse(stdout), { Out: [32, 128] });
});

test("each target's compare-exchange runs after its passes", () => {
  const source = kernel(
    'int found; InterlockedCompareExchange(Out[0], 0, id + 5, found); InterlockedAdd(Out[1], found);',
    2,
  );
  for (const target of ['wgsl', 'glsl-450', 'msl']) {
    const { stdout, stderr } = run(source, twoInts, '--check-passes', '--target', target);
    assert.equal(stderr, '');
    assert.deepEqual(JSON.parse(stdout), { Out: [5, 5] });
  }
});

test("an array of buffers runs after each target's passes, whether they split it or not", () => {
  const source = `StructuredBuffer<int> In[2]; ${kernel('Out[id] = In[1 - id][id];', 2)}`;
  const buffers = { Out: [0, 0], 'In[0]': [1, 2], 'In[1]': [3, 4] };
  for (const target of ['wgsl', 'glsl-450', 'msl']) {
    const { stdout, stderr } = run(source, { buffers }, '--check-passes', '--target', target);
    assert.equal(stderr, '');
    assert.deepEqual(JSON.parse(stdout), { Out: [3, 2] });
  }
});

test('a trace shows each assignment at its line', () => {
  const { stdout } = run(kernel('int2 v = id + 1;\nOut[id] = v.y * 5;', 2), twoInts, '--trace');
  assert.match(stdout, /^a\.hlsl:3: \(1, 0, 0\) v = \[2, 2\]\n(.*\n)*a\.hlsl:4: \(1, 0, 0\) Out\[1\] = 10$/m);
});

test('faults in the shader are warnings at their line, with the thread', () => {
  for (const [body, message] of [
    ['Out[id + 1] = 1;', /'Out\[2\]' is out of range \[run-out-of-range\][\s\S]*thread \(1, 0, 0\)/],
    ['int a[2] = {1, 2}; Out[0] = a[id * 3];', /'a\[3\]' is out of range/],
    ['int x; if (id == 0) x = 1; Out[id] = x + 1;', /\[run-uninitialized\][\s\S]*thread \(1, 0, 0\)/],
    ['if (id == 0) GroupMemoryBarrierWithGroupSync();', /\[run-divergent-barrier\]/],
    ['Out[id] = 5 / Out[id];', /\[run-division-by-zero\]/],
  ]) {
    const { status, stderr } = run(kernel(String(body), 2), twoInts);
    assert.equal(status, 0);
    assert.match(stderr, /^a\.hlsl:3:\d+: warning: /m);
    assert.match(stderr, /** @type {RegExp} */ (message));
  }
  assert.doesNotMatch(run(kernel('int2 v; v.x = 1; int2 w = v * 2; Out[0] = w.x;'), twoInts).stderr, /run-/);
});

test('texels are rounded to their format, and one that is out of range is reported', () => {
  const source = `RWTexture2DArray<float3> Color; RWTexture1D<int> Count;
    [numthreads(2, 1, 1)] void main(uint id : SV_DispatchThreadID) {
      Color[uint3(0, 0, id + 1)] = float3(1.01, -1, 1.05);
      InterlockedAdd(Count[1], id + 2);
    }`;
  const textures = {
    Color: { size: [1, 1, 2], format: 'rg11b10ufloat' },
    Count: { size: [2], texels: [7, -9] },
  };
  const { stdout, stderr } = run(source, { textures });
  assert.deepEqual(JSON.parse(stdout), {
    Color: [
      [0, 0, 0],
      [1, 0, 1.03125],
    ],
    Count: [7, -4],
  });
  assert.match(stderr, /^a\.hlsl:3:\d+: warning: 'Color\[0, 0, 2\]' is out of range/);
});

test('typed buffers keep their formats, before and after the passes', () => {
  const source = `[[vk::image_format("r8i")]] Buffer<int> In; RWBuffer<unorm float2> Pairs;
    [[vk::image_format("r16f")]] RWBuffer<float> Halves;
    [numthreads(1, 1, 1)] void main() {
      uint count; In.GetDimensions(count);
      Pairs[1] = float2(Pairs[0].y + 2, 0.2);
      Halves[0] = In[1] + In[9] + int(count);
      Halves[1] = 2051;
    }`;
  const buffers = { In: [1, -300, 3, 4], Pairs: '00800000', Halves: { length: 2 } };
  const { stdout, stderr } = run(source, { buffers }, '--check-passes');
  assert.deepEqual(JSON.parse(stdout), { Pairs: '0080ff33', Halves: [-124, 2050] });
  assert.match(stderr, /'In\[9\]' is out of range/);
});

test('a quad of threads has derivatives, which choose a mip level', () => {
  const source = `Texture2D<float> Map; TextureCube<float> Sky; SamplerState Between; RWStructuredBuffer<float4> Out;
    [numthreads(4, 2, 1)] void main(uint2 id : SV_DispatchThreadID) {
      float2 uv = id / 2.0;
      float4 found = float4(ddx_fine(uv.x * uv.x), Map.CalculateLevelOfDetail(Between, uv), Map.SampleBias(Between, uv, 0.5),
                            Sky.Sample(Between, float3(uv * 4, -4)));
      if (all(id == uint2(1, 0))) Out[0] = found;
    }`;
  const textures = {
    Map: { size: [4, 4], mipLevelCount: 3, texels: [...Array(16).fill(0), 10, 10, 10, 10, 20] },
    Sky: {
      size: [4, 4, 6],
      mipLevelCount: 2,
      texels: [...Array(80).fill(0), ...Array(16).fill(5), ...Array(24).fill(9)],
    },
  };
  const samplers = { Between: { mipmapFilter: 'linear' } };
  const { stdout, stderr } = run(source, { textures, samplers, buffers: { Out: { length: 1 } } });
  assert.equal(stderr, '');
  assert.deepEqual(JSON.parse(stdout), { Out: [[0.25, 1, 15, 5]] });
});

test('what cannot be run is an error', () => {
  const loadsTexel = `Texture2D<int> Map; ${kernel('Out[0] = Map[uint2(0, 0)];')}`;
  /** @type {[string, unknown, RegExp][]} */
  const cases = [
    [kernel('Out[0] = 1;'), '{"buffers": }', /^a\.json:1:13: error: expected a value \[json-syntax\]/],
    [kernel('Out[0] = 1;'), { buffers: { Out: [0.5] } }, /expected a value of type i32 \[run-input\]/],
    [kernel('Out[0] = 1;'), { buffers: { In: [] } }, /buffers, not 'In'/],
    [kernel('Out[0] = 1;'), {}, /no contents for 'Out' \[run-missing-buffer\]/],
    [kernel('while (Out[0] == 0) Out[1]++;'), { ...twoInts, maxSteps: 1000 }, /\[run-step-limit\]/],
    [loadsTexel, twoInts, /no contents for 'Map'/],
    [loadsTexel, { textures: { Map: { size: [2], texels: [1] } } }, /an array of 2 texels/],
    [loadsTexel, { textures: { Map: { size: [0] } } }, /a count from 1 to 16384/],
    [loadsTexel, { textures: { Map: { size: [1], format: 'r32float' } } }, /a texel format that holds/],
    [loadsTexel, { textures: { Map: { size: [1], texels: '0011223344' } } }, /at most 4 bytes/],
    [
      'SamplerState S; [numthreads(1, 1, 1)] void main() {}',
      { samplers: { S: { compare: 'fewer' } } },
      /one of 'never', /,
    ],
    ['float main(float x) { return ddx(x); }', { arguments: [1] }, /\[run-unsupported\]/],
    ['[shader("pixel")] float4 main() : SV_Target { return 1; }', {}, /\[run-entry\]/],
  ];
  for (const [source, input, message] of cases) {
    const { status, stderr } = run(source, input);
    assert.equal(status, 1);
    assert.match(stderr, message);
  }
});

test('--check-passes names the pass that changes the results', () => {
  // WebGPU binds whole words, so three 16-bit elements become four.
  const source = `RWStructuredBuffer<uint16_t> Odd; ${kernel('uint count, stride; Odd.GetDimensions(count, stride); Out[0] = count;')}`;
  const { stderr } = run(
    source,
    { buffers: { Out: [0], Odd: [1, 2, 3] } },
    '-enable-16bit-types',
    '--check-passes',
  );
  assert.match(stderr, /the pass 'legalize_memory' \[run-results-changed\]/);
});
