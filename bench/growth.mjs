// Usage: node bench/growth.mjs BUILD_FOLDER
// What ten times the input costs, for each way in which a shader can be large; and what a second core gives.
import os from 'node:os';
import path from 'node:path';
import { inTemporaryFolder } from '../tests/harness/compiler.mjs';
import { growing } from '../tests/harness/large_shaders.mjs';
import { median, peakMemory, time } from './timing.mjs';

const refract = path.resolve(process.argv[2], 'refract');
const command = [refract, 'main.hlsl', '-Fo', os.devNull];

console.log('From 800 to 8,000 of each (target: at most 12x)');
for (const [name, files] of Object.entries(growing)) {
  const [small, large] = [800, 8000].map((count) =>
    inTemporaryFolder(files(count), (cwd) => ({ ms: time(command, 9, cwd), mb: peakMemory(command, cwd) })),
  );
  console.log(
    `  ${name.padEnd(20)} ${small.ms.toFixed(1)} to ${large.ms.toFixed(1)} ms, ${(large.ms / small.ms).toFixed(1)}x; ` +
      `${small.mb.toFixed(1)} to ${large.mb.toFixed(1)} MB, ${(large.mb / small.mb).toFixed(1)}x`,
  );
}

inTemporaryFolder(growing.functions(250), (cwd) => {
  const variants = ['A', 'B', 'C', 'D', 'E', 'F'].flatMap((name) => ['--variant', `${name}=0,1,2,3`]);
  const batch = (/** @type {string} */ cores) => [
    'taskset',
    '-c',
    cores,
    refract,
    'main.hlsl',
    ...variants,
    '-Fo',
    'out.wgsl',
  ];
  const rival = [
    'glslangValidator',
    '-D',
    '-V',
    '-Od',
    '-S',
    'comp',
    '-e',
    'main',
    'main.hlsl',
    '-o',
    os.devNull,
  ];
  // They take turns, so that a slow spell of the machine falls on all alike.
  const rounds = Array.from({ length: 5 }, () => [
    time(batch('0'), 1, cwd),
    time(batch('0,1'), 1, cwd),
    time(rival, 64, cwd),
  ]);
  const [one, two, glslang] = [0, 1, 2].map((column) => median(rounds.map((round) => round[column])));
  console.log(
    `4,096 variants of 500 lines: ${one.toFixed(0)} ms on one core, ${two.toFixed(0)} ms on two, ${(one / two).toFixed(2)}x (target: 1.8x)`,
  );
  console.log(`  64 glslang processes: ${(64 * glslang).toFixed(0)} ms (target: more than the variants)`);
});
