// Shaders that are large in one way each, for the tests of limits and the benchmark of growth.

/** @param {number} count @param {(i: number) => string} item @param {string} [separator] */
export const repeat = (count, item, separator = '\n') =>
  Array.from({ length: count }, (_, i) => item(i)).join(separator);

/** A compute shader with `x` to read and write. @param {string} globals @param {string} body */
export const around = (globals, body) =>
  `RWStructuredBuffer<uint> Out;\n${globals}\n[shader("compute")] [numthreads(1, 1, 1)]\n` +
  `void main() {\nuint x = Out[0];\n${body}\nOut[0] = x;\n}\n`;

/** Each gives the files of a compile, of which `main.hlsl` is the input.
 * @type {Record<string, (n: number) => Record<string, string>>}
 */
export const growing = {
  functions: (n) =>
    main(
      repeat(n, (i) => `uint f${i}(uint v) { return v * ${i} + 1; }`),
      repeat(n, (i) => `x = f${i}(x);`),
    ),
  statements: (n) =>
    main(
      '',
      repeat(n, (i) => `if (x > ${i}) x = x * 3 + Out[${i}];`),
    ),
  locals: (n) =>
    main('', repeat(n, (i) => `uint v${i} = x * ${i}; v${i} ^= x;`) + repeat(n, (i) => `x += v${i};`)),
  'struct members': (n) =>
    main(
      `struct S {\n${repeat(n, (i) => `uint m${i};`)}\n};\nRWStructuredBuffer<S> In;`,
      repeat(n, (i) => `x += In[0].m${i};`),
    ),
  'switch cases': (n) => main('', `switch (x) {\n${repeat(n, (i) => `case ${i}: x = Out[${i}]; break;`)}\n}`),
  macros: (n) =>
    main(
      repeat(n, (i) => `#define M${i}(v) ((v) * ${i} + 1)`),
      repeat(n, (i) => `x = M${i}(x);`),
    ),
  includes: (n) => ({
    ...Object.fromEntries(
      Array.from({ length: n }, (_, i) => [`${i}.hlsli`, `#pragma once\nstatic const uint k${i} = ${i};\n`]),
    ),
    ...main(
      repeat(n, (i) => `#include "${i}.hlsli"`),
      repeat(n, (i) => `x = x * 3 + k${i};`),
    ),
  }),
  // A group has a thousand slots, so most of these go unused.
  resources: (n) =>
    main(
      repeat(
        n,
        (i) => `StructuredBuffer<uint> B${i} : register(t${i % 800}, space${Math.floor(i / 800) + 1});`,
      ),
      repeat(Math.floor(n / 10), (i) => `x += B${i}[x];`),
    ),
  overloads: (n) =>
    main(
      repeat(n, (i) => `struct S${i} { uint v; }; uint f(S${i} s) { return s.v + ${i}; }`),
      repeat(n, (i) => `x = f((S${i})x);`),
    ),
  'template instances': (n) =>
    main(
      'template <uint N> struct S { uint v; uint get() { return v + N; } };\ntemplate <uint N> uint f(uint v) { S<N> s = {v}; return s.get(); }',
      repeat(n, (i) => `x = f<${i}>(x);`),
    ),
};

/** @param {string} globals @param {string} body */
const main = (globals, body) => ({ 'main.hlsl': around(globals, body) });
