// Usage: node bench/processes.mjs BUILD_FOLDER [CASES.jsonl]
// Times whole processes with hyperfine: Refract, glslang, and a static program that does nothing.
// Each line of the optional list is {file, entry, profile, args, tags}; those tagged `sample` are timed.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

/** @typedef {{ file: string, entry: string, profile: string, args: string[], tags?: string[] }} Shader */

const [build, list] = process.argv.slice(2).map((argument) => path.resolve(argument));
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'refract-bench-'));
process.on('exit', () => fs.rmSync(scratch, { recursive: true }));

/** @type {Record<string, string>} */
const glslangStages = { vs: 'vert', ps: 'frag', cs: 'comp' };

/** Both discard their code, so that neither waits for a disk. @param {Shader} shader */
function commandsFor({ file, entry, profile, args }) {
  const glslangArgs = args
    .flatMap((arg, i) => (/^-[DI]$/.test(arg) ? [arg + args[i + 1]] : /^-[DI]/.test(arg) ? [arg] : []))
    .concat(['-S', glslangStages[profile.slice(0, 2)], '-e', entry, file, '-o', os.devNull]);
  return [
    [path.join(build, 'refract'), '-T', profile, '-E', entry, ...args, file, '-Fo', os.devNull],
    ['glslangValidator', '-D', '-V', '-Od', ...glslangArgs],
  ];
}

/** The median time in milliseconds. @param {string[]} command @param {number} runs @param {string} [cwd] */
function time(command, runs, cwd) {
  const report = path.join(scratch, 'report.json');
  const quoted = command.map((word) => `'${word}'`).join(' ');
  execFileSync('hyperfine', ['-N', '-w1', `-r${runs}`, '--export-json', report, quoted], {
    cwd,
    stdio: 'ignore',
  });
  return JSON.parse(fs.readFileSync(report, 'utf8')).results[0].median * 1000;
}

/** @param {number[]} values */
const geometricMean = (values) =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

/** @param {string} label @param {Shader[]} shaders @param {string} [cwd] */
function compare(label, shaders, cwd) {
  const succeeds = (/** @type {string[]} */ [program, ...args]) =>
    spawnSync(program, args, { cwd }).status === 0;
  const pairs = shaders.map(commandsFor).filter((pair) => pair.every(succeeds));
  const times = pairs.map(([ours, theirs]) => [time(ours, 40, cwd), time(theirs, 5, cwd)]);
  const [refract, glslang] = [0, 1].map((column) => geometricMean(times.map((row) => row[column])));
  console.log(
    `${label} (the ${pairs.length} of ${shaders.length} that both compile): Refract ${refract.toFixed(2)} ms, ` +
      `glslang ${glslang.toFixed(1)} ms, ${(glslang / refract).toFixed(1)}x`,
  );
}

const glslangVersion = execFileSync('glslangValidator', ['--version'], { encoding: 'utf8' }).split('\n')[0];
console.log(`Whole processes, as geometric means of medians. ${os.cpus()[0].model}; ${glslangVersion}`);
console.log(`an empty static program: ${time([path.join(build, 'bench/empty')], 500).toFixed(2)} ms`);
compare('examples/sprite.hlsl', [
  { file: 'examples/sprite.hlsl', entry: 'VSMain', profile: 'vs_6_0', args: [] },
  { file: 'examples/sprite.hlsl', entry: 'PSMain', profile: 'ps_6_0', args: [] },
]);
if (list) {
  /** @type {Shader[]} */
  const shaders = fs
    .readFileSync(list, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  compare(
    'samples',
    shaders.filter(({ tags }) => tags?.includes('sample')),
    path.dirname(list),
  );
}
