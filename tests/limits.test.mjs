// Each limit, from both sides, on a 256 KiB stack and in 512 MB.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import test from 'node:test';
import { compilerPath, inTemporaryFolder } from './harness/compiler.mjs';
import { around, repeat } from './harness/large_shaders.mjs';

// Frames are several times as large without optimization.
const stackKiB = process.env.REFRACT_IS_OPTIMIZED === 'false' ? 4096 : 256;

/** @param {string} source @param {string} target */
const compile = (source, target) =>
  inTemporaryFolder({ 'main.hlsl': source }, (cwd) =>
    spawnSync(
      'sh',
      [
        '-c',
        `ulimit -s ${stackKiB} && ulimit -v 524288 && exec "$@"`,
        'sh',
        compilerPath,
        'main.hlsl',
        '--target',
        target,
        '-Fo',
        'out',
      ],
      {
        cwd,
        encoding: 'utf8',
        timeout: 120_000,
      },
    ),
  );

/** @param {number} depth @param {string} open @param {string} inner @param {string} close */
const nest = (depth, open, inner, close) => open.repeat(depth) + inner + close.repeat(depth);

/** The error, a size that compiles, a size that does not, and the shader of a size.
 * @type {[string, number, number, (n: number) => string][]}
 */
const limits = [
  ['expression-too-deep', 255, 256, (n) => around('', `x = ${repeat(n, () => 'x', ' + ')};`)],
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
    48,
    49,
    (n) =>
      around(
        'template <int N> struct S { static const int v = S<N - 1>::v + 1; };\ntemplate <> struct S<0> { static const int v = 0; };',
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
];

for (const [code, within, beyond, shader] of limits) {
  test(`${code} is not reported at ${within}, and is at ${beyond}`, () => {
    const accepted = compile(shader(within), 'wgsl');
    assert.equal(accepted.status, 0, accepted.stderr);
    const refused = compile(shader(beyond), 'wgsl');
    assert.equal(refused.status, 1, refused.stderr);
    assert.ok(refused.stderr.includes(`[${code}]`), refused.stderr);
  });
}

/** Length that is not nesting has no limit. @type {Record<string, string>} */
const long = {
  'else if': around(
    '',
    repeat(500, (i) => `if (x == ${i}) x = Out[${i}];`, ' else '),
  ),
  calls: around(
    `uint f0(uint v) { return v; }\n${repeat(3000, (i) => `uint f${i + 1}(uint v) { return f${i}(v) + 1; }`)}`,
    'x = f3000(x);',
  ),
  constants: around(
    `static const uint k0 = 1;\n${repeat(3000, (i) => `static const uint k${i + 1} = k${i} + 1;`)}`,
    'x = k3000;',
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
