// Usage: node bench/width.mjs BUILD_FOLDER [REGEX]
// Times each feature through the command, the C API and WebAssembly, used once and used in 200 functions.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import os from 'node:os';
import path from 'node:path';
import { inTemporaryFolder } from '../tests/harness/compiler.mjs';
import { around, repeat } from '../tests/harness/large_shaders.mjs';
import { load } from '../web/node.js';
import { geometricMean, median, time } from './timing.mjs';

const build = path.resolve(process.argv[2]);
const only = new RegExp(process.argv[3] ?? '');
const wasm = await load();

const arithmetic = 'float3 p = normalize(float3(v, K, 1)); return dot(p, p.zxy) > 0.5 ? Out[v] : v * K;';

/** Each `body` is a function of `v` and of a constant, `K`.
 * @type {Record<string, { body?: string, globals?: string, args?: string[] }>}
 */
const features = {
  WGSL: {},
  GLSL: { args: ['--target', 'glsl'] },
  MSL: { args: ['--target', 'msl'] },
  '-O2': { args: ['-O2'] },
  reflection: { args: ['--reflect', '-'] },
  'C bindings': { args: ['--emit-bindings', 'out.h'] },
  'TypeScript bindings': { args: ['--emit-bindings', 'out.ts'] },
  minify: { args: ['--minify'] },
  diff: { args: ['diff', 'main.hlsl'] },
  interpreter: { args: ['run', '--input', 'input.json'] },
  'one double': { body: 'return uint(double(v) + K);' },
  doubles: { body: 'double d = v; return uint(d * d / (d + K));' },
  '64-bit integers': { body: 'uint64_t w = uint64_t(v) << 20; return uint(w * w / (w + K));' },
  '16-bit integers': {
    globals: 'RWStructuredBuffer<uint16_t> Halves;',
    body: 'Halves[v] += uint16_t(K); return Halves[K] * uint16_t(v);',
    args: ['-enable-16bit-types'],
  },
  'resource arrays': { globals: 'Texture2D<uint> Maps[8];', body: 'return Maps[v % 8][uint2(v, K)];' },
  counters: { globals: 'AppendStructuredBuffer<uint> Queue;', body: 'Queue.Append(v); return v + K;' },
  'packed formats': {
    globals: 'RWBuffer<unorm float4> Colors;',
    body: 'Colors[v] = Colors[K].wzyx; return v + 1;',
  },
  'texture atomics': {
    globals: 'RWTexture2D<uint> Counts;',
    body: 'uint old; InterlockedAdd(Counts[uint2(v, K)], 1, old); return old;',
  },
  'one-lane waves': { body: 'return WaveActiveSum(v) + WavePrefixSum(K);', args: ['--waves', 'single'] },
  precise: { body: 'precise float f = v * 0.3 + K; return uint(f);' },
};

/** The median in milliseconds, once the engine has optimized the module. @param {() => void} action */
function timeWarm(action) {
  const times = [];
  for (const start = performance.now(); performance.now() - start < 400; ) {
    const before = performance.now();
    action();
    times.push(performance.now() - before);
  }
  return median(times);
}

/** @param {(typeof features)[string]} feature @param {number} count */
function timeEachWay({ body = arithmetic, globals = '', args = [] }, count) {
  const functions = repeat(count, (i) => `uint f${i}(uint v) { ${body.replaceAll('K', `${i + 1}u`)} }`);
  /** @type {Record<string, string>} */
  const files = {
    'main.hlsl': around(
      `${globals}\n${functions}`,
      repeat(count, (i) => `x = f${i}(x) % 4;`),
    ),
    'input.json': '{"buffers": {"Out": [1, 2, 3, 4]}}',
  };
  const all = [...args, 'main.hlsl', '-Fo', os.devNull];
  return inTemporaryFolder(files, (cwd) => {
    const timer = [path.join(build, 'bench/call'), '--benchmark_format=json', '--benchmark_min_time=0.1'];
    const [call] = JSON.parse(
      execFileSync(timer[0], [...timer.slice(1), ...all], { cwd, encoding: 'utf8' }),
    ).benchmarks;
    return {
      command: time([path.join(build, 'refract'), ...all], 20, cwd),
      api: call.real_time,
      wasm: timeWarm(() => assert.equal(wasm.run(all, (file) => files[file]).status, 0)),
    };
  });
}

console.log('Milliseconds through the command, the C API and WebAssembly: used once | in 200 functions');
const ratios = [];
for (const [name, feature] of Object.entries(features).filter(([name]) => only.test(name))) {
  const rows = [1, 200].map((count) => timeEachWay(feature, count));
  const cells = rows.map((row) =>
    Object.values(row)
      .map((ms) => ms.toFixed(2).padStart(7))
      .join(''),
  );
  console.log(`  ${name.padEnd(20)}${cells.join('  |')}`);
  ratios.push(...rows.map((row) => row.wasm / row.api));
}
console.log(
  `WebAssembly takes ${geometricMean(ratios).toFixed(1)}x the C API's time, and at worst ${Math.max(...ratios).toFixed(1)}x (target: at most 3x)`,
);
