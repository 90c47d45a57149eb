// Each limit, from both sides, on a 256 KiB stack and in 512 MB.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import test from 'node:test';
import { compilerPath, hasAddressSanitizer, inTemporaryFolder } from './harness/compiler.mjs';
import { around, repeat } from './harness/large_shaders.mjs';

// Frames are several times as large without optimization, and AddressSanitizer needs a vast address space.
const stackKiB = process.env.REFRACT_IS_OPTIMIZED === 'false' ? 8192 : 256;
const memoryKiB = hasAddressSanitizer ? 'unlimited' : 512 * 1024;

/** The text of `main.hlsl`, or some files and the arguments.
 * @typedef {string | { files: Record<string, string>, args: string[] }} Input
 */

/** @param {Input} input @param {string} target */
function compile(input, target) {
  const { files, args } =
    typeof input === 'string' ? { files: { 'main.hlsl': input }, args: ['main.hlsl'] } : input;
  const script = `ulimit -s ${stackKiB} && ulimit -v ${memoryKiB} && exec "$0" "$@" --target ${target} -Fo out`;
  return inTemporaryFolder(files, (cwd) =>
    spawnSync('sh', ['-c', script, compilerPath, ...args], { cwd, encoding: 'utf8', timeout: 120_000 }),
  );
}

/** Files 1 to `count`, each of which names the next. @param {number} count @param {(next: number) => string} link @param {string} last */
const chain = (count, link, last) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, i) => [`${i + 1}`, i + 1 < count ? link(i + 2) : last]),
  );

/** Each of these structs holds two of the one before. @param {number} count @param {string} member */
const doubling = (count, member) =>
  `struct S0 { ${member} };\n${repeat(count, (i) => `struct S${i + 1} { S${i} a, b; };`)}`;

/** Each level passes on one more choice of three buffers. @param {number} levels */
function choosingBuffers(levels) {
  const parameters = repeat(levels, (i) => `ByteAddressBuffer p${i}`, ', ');
  const calls = (/** @type {number} */ level) =>
    ['X', 'Y', 'Z']
      .map((buffer) => `f${level}(${buffer}, ${repeat(levels - 1, (i) => `p${i}`, ', ')})`)
      .join(' + ');
  return around(
    `ByteAddressBuffer X, Y, Z;\nuint f0(${parameters}) { return p0.Load(0); }\n${repeat(levels, (i) => `uint f${i + 1}(${parameters}) { return ${calls(i)}; }`)}`,
    `x = f${levels}(${repeat(levels, () => 'X', ', ')});`,
  );
}

/** @param {number} n */
const withMembers = (n) =>
  around(
    `struct S { ${repeat(n, (i) => `uint m${i};`)} }; static S s;`,
    's.m0 += x; if (x > 1) s.m1 = 1; x = s.m1;',
  );

/** @param {string} globals @param {string} value @param {string} [inputs] */
const pixel = (globals, value, inputs = 'float x : X') =>
  `${globals}\n[shader("pixel")] float main(${inputs}) : SV_Target { return ${value}; }`;

/** @param {number} n */
const withParameters = (n) =>
  pixel(
    `float f(${repeat(n, (i) => `float p${i}`, ',')}) { return ${repeat(n, (i) => `p${i}`, '+')}; }`,
    `f(${repeat(n, () => 'x', ',')})`,
  );

/** Counting the entry point. @param {number} n */
const withCallDepth = (n) =>
  pixel(
    repeat(n - 1, (i) => `float f${i}(float x) { return x * ${i > 0 ? `f${i - 1}(x)` : 'x'}; }`),
    `f${n - 2}(x)`,
  );

/** From 122 to 125 components. @param {number} n */
const withVaryings = (n) =>
  pixel('', 'wide[int(x)].x + last.x', `float4 wide[30] : WIDE, float x : X, float${n - 121} last : LAST`);

/** @param {string} source @param {string[]} args @param {Record<string, string>} [files] @returns {Input} */
const invoking = (source, args, files = {}) => ({ files: { main: source, ...files }, args });

/** @param {number} n @param {string} type @param {(i: number) => string} use */
const withResources = (n, type, use) =>
  around(
    `Texture2D T;\n${repeat(n, (i) => `${type} R${i};`)}`,
    repeat(n, (i) => `x += ${use(i)};`),
  );

/** @param {number} n */
const withStructDepth = (n) =>
  pixel(
    `struct S1 { float v; };\n${repeat(n - 1, (i) => `struct S${i + 2} { S${i + 1} s; };`)} static S${n} g[2];`,
    `(g[x] = (S${n})x, (float)g[1])`,
  );

/** @param {number} depth @param {string} open @param {string} inner @param {string} close */
const nest = (depth, open, inner, close) => open.repeat(depth) + inner + close.repeat(depth);

/** The error, a size that compiles, a size that does not, the input of a size, and the target.
 * @type {[string, number, number, (n: number) => Input, string?][]}
 */
const limits = [
  ['expression-too-deep', 254, 255, (n) => around('', `x = ${nest(n, 'x + (', 'x', ')')};`)],
  [
    'expression-too-deep',
    250,
    260,
    (n) => around('uint f(uint v) { return v + 1; }', `x = ${nest(n, 'f(', 'x', ')')};`),
  ],
  ['nesting-too-deep', 60, 65, (n) => around('', nest(n, 'if (x++ > 1) {', 'x = 0;', '}'))],
  ['brackets-too-deep', 1000, 1030, (n) => around('', `x = ${nest(n, '(', 'x', ')')};`)],
  ['too-many-dimensions', 32, 33, (n) => around(`typedef uint T${'[1]'.repeat(n)};`, 'x = sizeof(T);')],
  ['token-too-long', 65535, 65536, (n) => around(`static uint ${'a'.repeat(n)};`, '')],
  ['invalid-macro', 256, 257, (n) => around(`#define M(${repeat(n, (i) => `p${i}`, ',')}) 1`, '')],
  ['macro-too-deep', 120, 130, (n) => around('#define M(v) v', `x = ${nest(n, 'M(', '1', ')')};`)],
  [
    'macro-too-large',
    16,
    24,
    (n) => around(`#define M0\n${repeat(n, (i) => `#define M${i + 1} M${i} M${i}`)}`, `M${n}`),
  ],
  ['invalid-condition', 100, 260, (n) => around(`#if ${nest(n, '(', '1', ')')}\n#endif`, '')],
  [
    'template-arguments-too-deep',
    60,
    66,
    (n) => around('template <typename T> struct S {};', `${nest(n, 'S<', 'int', ' >')} s;`),
  ],
  ['array-size', 2 ** 28, 2 ** 28 + 1, (n) => around(`typedef uint T[${n}];`, '')],
  [
    'struct-too-large',
    64,
    65,
    (n) =>
      around(
        `struct S0 { uint v; };\n${repeat(n, (i) => `struct S${i + 1} { S${i} s; };`)}`,
        `S${n} s = {x}; x = (uint)s;`,
      ),
  ],
  [
    'instantiation-depth',
    65,
    66,
    (n) =>
      around(
        'template <int N> struct S { static const int v = S<N - 1>::v + 1; };\ntemplate <> struct S<0> { static const int v = 0; };',
        `x = S<${n}>::v;`,
      ),
  ],
  [
    'instantiation-depth',
    7,
    8,
    (n) =>
      around(
        `template <int N> struct S { static const int v = ${nest(40, 'max(0, ', 'S<N - 1>::v', ')')}; };\ntemplate <> struct S<0> { static const int v = 0; };`,
        `x = S<${n}>::v;`,
      ),
  ],
  [
    'instantiation-depth',
    255,
    256,
    (n) =>
      around(
        'template <int N> uint f(uint v) { return f<N - 1>(v) + 1; }\ntemplate <> uint f<0>(uint v) { return v; }',
        `x = f<${n}>(x);`,
      ),
  ],
  [
    'too-many-instances',
    14,
    15,
    (n) =>
      around(
        `template <int N, uint M> struct S { static const uint v = S<N - 1, 2 * M>::v + S<N - 1, 2 * M + 1>::v; };
      template <uint M> struct S<0, M> { static const uint v = 1; };`,
        `x = S<${n}, 1>::v;`,
      ),
  ],
  ['too-complex', 250, 3300, (n) => around('', `x = ${'~'.repeat(n)}x;`)],
  [
    'too-many-branches',
    512,
    513,
    (n) =>
      around(
        '',
        repeat(n, (i) => `if (x == ${i}) x = Out[${i}];`, ' else '),
      ),
  ],
  ['too-many-copies', 8, 9, choosingBuffers],
  ['struct-too-large', 14, 15, (n) => around(doubling(n, 'uint v;'), '')],
  ['struct-too-large', 9, 13, (n) => around(`${doubling(n, 'Texture2D t;')} S${n} g;`, '')],
  [
    'shader-too-large',
    100_000,
    1_000_001,
    (n) => around(`struct S { uint a[${n}]; };`, 'S s = (S)x; x = s.a[x];'),
    'msl',
  ],
  [
    'shader-too-large',
    10_000,
    1_000_000,
    (n) =>
      around(`struct U { uint a[${n}]; }; struct F { float a[${n}]; };`, 'U u; u.a[x] = 1; x = ((F)u).a[x];'),
  ],
  ['struct-too-large', 2 ** 27, 2 ** 27 + 1, (n) => around(`struct S { uint a[${n}], b[${n}]; };`, '')],
  [
    'expression-too-deep',
    5,
    6,
    (n) =>
      around(
        `uint f0(uint v = 1) { return v; }\n${repeat(n, (i) => `uint f${i + 1}(uint v = f${i}() + f${i}()) { return v; }`)}`,
        `x = f${n}();`,
      ),
  ],
  [
    'buffer-too-large',
    2 ** 28 - 1,
    2 ** 28,
    (n) => around(`struct S { uint a[${n}]; }; StructuredBuffer<S> In;`, 'x = In[0].a[x];'),
  ],
  ['array-too-long', 900, 1001, (n) => around(`ByteAddressBuffer In[${n}];`, 'x = In[x].Load(0);')],
  [
    'include-too-deep',
    199,
    201,
    (n) => ({
      files: { ...chain(n, (next) => `#include "${next}"`, ''), 0: around('#include "1"', '') },
      args: ['0'],
    }),
  ],
  [
    'response-file-cycle',
    32,
    33,
    (n) => ({ files: { ...chain(n, (next) => `@${next}`, '0'), 0: around('', '') }, args: ['@1'] }),
  ],
  [
    'shader-too-large',
    30,
    3000,
    (n) =>
      around(
        `template <int K> uint f(uint x) { ${repeat(3000, (i) => `x = x * K + ${i};`)} return x; }
        uint unreached(uint x) { ${repeat(n, (i) => `x = f<${i}>(x);`)} return x; }`,
        '',
      ),
  ],
  [
    'too-many-usings',
    1024,
    1025,
    (n) =>
      around(
        repeat(n, (i) => `namespace n${i} {} using namespace n${i};`),
        '',
      ),
  ],
  ['too-many-entry-points', 1024, 1025, (n) => repeat(n, (i) => `[shader("pixel")] void main${i}() {}`)],
  [
    'bad-stage-type',
    256,
    257,
    (n) => invoking(pixel('', 'wide[0].x', `float4 wide[${n}] : W`), ['main', '--dump', 'ir']),
  ],
  [
    'too-many-clip-distances',
    8,
    9,
    (n) => `[shader("vertex")] float4 main(out float4 d : SV_ClipDistance0, out float3 e : SV_ClipDistance1,
      out float${n - 7} f : SV_ClipDistance2) : SV_Position { d = 1; e = 1; f = 1; return 1; }`,
  ],
  ['ir-syntax', 390, 410, (n) => invoking(`private @a: *${'[1]'.repeat(n)}u32\n`, ['opt', 'main'])],
  ['wgsl-limit', 65535, 65536, (n) => around(`static uint a[${n}];`, 'a[x] = 1; x = a[0];')],
  [
    'wgsl-limit',
    32767,
    32768,
    (n) => around(`static const uint a[] = {${repeat(n, String, ',')}};`, 'x = a[x];'),
  ],
  ['wgsl-limit', 255, 256, withParameters],
  ['wgsl-limit', 41, 42, (n) => around('', nest(n, 'while (x++ < Out[x]) {', 'x = 0;', '}'))],
  ['wgsl-limit', 16383, 16384, withMembers],
  [
    'wgsl-limit',
    16383,
    16384,
    (n) => around('', `switch (x) { ${repeat(n - 1, (i) => `case ${i}: x = Out[${i}]; break;`)} }`),
  ],
  ['needs-later-glsl', 255, 256, withParameters, 'glsl-es300'],
  ['needs-later-glsl', 256, 257, withCallDepth, 'glsl-es300'],
  [
    'needs-later-glsl',
    16383,
    16384,
    (n) =>
      pixel(`struct S { ${repeat(n, (i) => `float m${i};`)} }; static S s;`, '(x > 0 ? s.m0 = x : x) + s.m0'),
    'glsl-es300',
  ],
  [
    'needs-later-glsl',
    16383,
    16384,
    (n) => pixel(`static float a[${n}];`, '(a[x] = 1) + a[0]'),
    'glsl-es300',
  ],
  ['needs-later-glsl', 4, 5, withStructDepth, 'glsl-es300'],
  [
    'not-in-glsl',
    65534,
    65535,
    (n) => around(`ByteAddressBuffer Unused[${n - 1}], In;`, 'x = In.Load(0);'),
    'glsl-450',
  ],
  ['msl-limit', 30, 31, (n) => withResources(n, 'ByteAddressBuffer', (i) => `R${i}.Load(0)`), 'msl'],
  ['msl-limit', 128, 129, (n) => withResources(n, 'Texture2D', (i) => `R${i}[x.xx].x`), 'msl'],
  [
    'msl-limit',
    16,
    17,
    (n) => withResources(n, 'SamplerState', (i) => `T.SampleLevel(R${i}, 0, 0).x`),
    'msl',
  ],
  [
    'msl-limit',
    31,
    32,
    (n) => `[shader("vertex")] float4 main(float4 a[${n}] : A) : SV_Position { return a[${n - 1}]; }`,
    'msl',
  ],
  ['msl-limit', 65535, 65536, (n) => around(`[[vk::constant_id(${n})]] const uint k = 1;`, 'x = k;'), 'msl'],
  ['wgsl-limit', 1024, 1025, (n) => around(`static uint a[${n}][65535];`, 'a[x][x] = 1; x = a[0][0];')],
  ['msl-limit', 124, 125, withVaryings, 'msl'],
  ['msl-limit', 8192, 8193, (n) => around(`groupshared uint a[${n}];`, 'a[x] = 1; x = a[0];'), 'msl'],
];

for (const [code, within, beyond, shader, target = 'wgsl'] of limits) {
  test(`${code} is not reported at ${within}, and is at ${beyond}`, () => {
    const accepted = compile(shader(within), target);
    assert.equal(accepted.status, 0, accepted.stderr);
    const refused = compile(shader(beyond), target);
    assert.equal(refused.status, code === 'response-file-cycle' ? 2 : 1, refused.stderr);
    assert.ok(refused.stderr.includes(`[${code}]`), refused.stderr);
  });
}

test('too-many-variants is not reported at 1,048,576, and is at more', () => {
  // The first variant's error ends the build, which shows that their number was accepted.
  const axes = Array.from({ length: 20 }, (_, i) => `--variant=V${i}=0,1`);
  const messages = (/** @type {string[]} */ args) =>
    compile(invoking('#error first', ['main', ...args]), 'wgsl').stderr;
  assert.match(messages(axes), /error: first/);
  assert.match(messages([...axes, '--variant=LAST=0,1']), /\[too-many-variants\]/);
});

test('JSON is read 200 deep, and no deeper', () => {
  const messages = (/** @type {number} */ n) =>
    compile(
      invoking(around('', ''), ['run', 'main', '--input', 'in'], { in: nest(n, '[', '1', ']') }),
      'wgsl',
    ).stderr;
  assert.doesNotMatch(messages(200), /less nesting/);
  assert.match(messages(202), /less nesting \[json-syntax\]/);
});

test('the interpreter nests calls 290 deep, and refuses 310', () => {
  const run = (/** @type {number} */ n) => {
    const calls = repeat(n, (i) => `uint f${i + 1}(uint v) { return f${i}(v) + 1; }`);
    const source = around(`uint f0(uint v) { return v; }\n${calls}`, `x = f${n}(x);`);
    return compile(
      invoking(source, ['run', 'main', '--input', 'in'], { in: '{"buffers": {"Out": [0]}}' }),
      'wgsl',
    );
  };
  assert.equal(run(290).status, 0);
  assert.match(run(310).stderr, /nested this deeply/);
});

/** Length that is not nesting has no limit. @type {Record<string, string>} */
const long = {
  namespaces: around(
    `namespace n0 { static uint v; }\n${repeat(1000, (i) => `namespace n${i + 1} { using namespace n${i}; using namespace n${i >> 1}; }`)}`,
    'x = n1000::v;',
  ),
  calls: around(
    `uint f0(uint v) { return v; }\n${repeat(3000, (i) => `uint f${i + 1}(uint v) { return f${i}(v) + 1; }`)}`,
    'x = f3000(x);',
  ),
  constants: around(
    `static const uint k0 = 1;\n${repeat(3000, (i) => `static const uint k${i + 1} = k${i} + 1;`)}`,
    'x = k3000;',
  ),
  resources: around(
    repeat(20000, (i) => `Texture2D T${i} : register(space1);`),
    '',
  ),
  'fall-through': around('', `switch (x) {\n${repeat(1000, (i) => `case ${i}: x += ${i};`)}\n}`),
  initializers: around(`static const uint table[] = {${repeat(20000, String, ',')}};`, 'x = table[x];'),
  'values in a row': around(
    '',
    `uint v0 = x;\n${repeat(5000, (i) => `uint v${i + 1} = v${i} * 3 + 1;`)}\nx = v5000;`,
  ),
};

for (const [name, source] of Object.entries(long)) {
  test(`a long run of ${name} compiles for every target`, () => {
    for (const target of ['wgsl', 'glsl', 'msl']) {
      const { status, signal, stderr } = compile(source, target);
      assert.equal(status, 0, `${target}: ${signal ?? stderr}`);
    }
  });
}

test('the name of a type that doubles with each level stays short', () => {
  const types = `template <class A, class B> struct P {}; typedef uint T0;\n${repeat(40, (i) => `typedef P<T${i}, T${i}> T${i + 1};`)}`;
  assert.match(compile(around(types, 'T40 t; x = t.w;'), 'wgsl').stderr, /P<P<P<P<P<\.\.\.>, /);
});
