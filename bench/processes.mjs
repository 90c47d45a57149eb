// Usage: node bench/processes.mjs BUILD_FOLDER [CORPUS_FOLDER [ENGINES_FOLDER]]
// Times whole processes: Refract, glslang, cpp, and a static program that does nothing.
// The corpus lists shaders in compile/cases.jsonl and engines.jsonl.
import { execFileSync } from 'node:child_process';
import os from 'node:os';
import path from 'node:path';
import { argumentsOf, readList } from '../tests/harness/lists.mjs';
import { geometricMean, peakMemory, succeeds, time } from './timing.mjs';

/** @typedef {Omit<import('../tests/harness/lists.mjs').Listed, 'name'>} Shader */

const [build, corpus, engines] = process.argv.slice(2).map((argument) => path.resolve(argument));
const refract = path.join(build, 'refract');
const targets = ['wgsl', 'glsl', 'msl'];

/** @type {Record<string, string>} */
const glslangStages = { vs: 'vert', ps: 'frag', cs: 'comp' };

/** @param {Shader} shader */
const preprocessorFlags = ({ args }) =>
  args.flatMap((arg, i) => (/^-[DI]$/.test(arg) ? [arg + args[i + 1]] : /^-[DI]/.test(arg) ? [arg] : []));

// Each discards its output, so that none waits for a disk.
/** @param {Shader} shader @param {string} target */
const ours = (shader, target) => [refract, ...argumentsOf(shader), '--target', target, '-Fo', os.devNull];
/** @param {Shader} shader */
const glslang = (shader) => [
  ...['glslangValidator', '-D', '-V', '-Od', ...preprocessorFlags(shader)],
  ...['-S', glslangStages[shader.profile.slice(0, 2)], '-e', shader.entry, shader.file, '-o', os.devNull],
];
/** @param {Shader} shader */
const cpp = (shader) => [
  'cpp',
  '-w',
  '-D__hlsl_dx_compiler',
  '-D__HLSL_VERSION=2021',
  ...preprocessorFlags(shader),
  shader.file,
  '-o',
  os.devNull,
];

/** @param {string} label @param {Shader[]} shaders @param {(shader: Shader) => string[]} rival @param {string} [cwd] */
function compare(label, shaders, rival, cwd) {
  const rows = shaders
    .filter((shader) => succeeds(rival(shader), cwd))
    .map((shader) => ({
      theirs: time(rival(shader), 5, cwd),
      ours: targets.map((target) =>
        succeeds(ours(shader, target), cwd) ? time(ours(shader, target), 30, cwd) : 0,
      ),
    }));
  console.log(label);
  targets.forEach((target, column) => {
    const both = rows.filter((row) => row.ours[column] > 0);
    const mine = geometricMean(both.map((row) => row.ours[column]));
    const theirs = geometricMean(both.map((row) => row.theirs));
    console.log(
      `  ${target.padEnd(4)} ${mine.toFixed(2)} ms, ${rival(shaders[0])[0]} ${theirs.toFixed(1)} ms: ` +
        `${(theirs / mine).toFixed(1)}x, on the ${both.length} of ${shaders.length} that both accept`,
    );
  });
}

/** @param {string} file */
function compareWithEmpty(file) {
  const [empty, likeOurs] = ['empty', 'empty-like-ours'].map((name) =>
    time([path.join(build, 'bench', name)], 2000),
  );
  const whole = time([refract, file, '-Fo', os.devNull], 2000);
  console.log(
    `${path.basename(file)}: ${whole.toFixed(2)} ms, an empty static program ${empty.toFixed(2)} ms: ${(whole / empty).toFixed(2)}x (target: at most 1.6x)`,
  );
  console.log(
    `  an empty program linked as Refract is, ${likeOurs.toFixed(2)} ms: ${(whole / likeOurs).toFixed(2)}x`,
  );
}

const glslangVersion = execFileSync('glslangValidator', ['--version'], { encoding: 'utf8' }).split('\n')[0];
console.log(`Whole processes, as geometric means of medians. ${os.cpus()[0].model}; ${glslangVersion}`);
compareWithEmpty('examples/sprite.hlsl');
compare(
  'examples/sprite.hlsl, by entry point',
  [
    { file: 'examples/sprite.hlsl', entry: 'VSMain', profile: 'vs_6_0', args: [] },
    { file: 'examples/sprite.hlsl', entry: 'PSMain', profile: 'ps_6_0', args: [] },
  ],
  glslang,
);
if (corpus) {
  compareWithEmpty(path.join(corpus, 'article/Sprite.hlsl'));
  const samples = readList(path.join(corpus, 'compile/cases.jsonl')).filter(({ tags }) =>
    tags?.includes('sample'),
  );
  const cwd = path.join(corpus, 'compile');
  compare('Samples (target: 48x)', samples, glslang, cwd);
  const peak = Math.max(...samples.map((shader) => peakMemory(ours(shader, 'wgsl'), cwd)));
  console.log(`  the most memory that one takes: ${peak.toFixed(1)} MB (target: under 4 MB)`);
}
if (engines) {
  const large = readList(path.join(corpus, 'engines.jsonl')).filter(
    ({ dir, tags }) => dir?.endsWith('WickedEngine') && !tags?.includes('beyond'),
  );
  compare(
    'WickedEngine, against preprocessing alone (target: 3x)',
    large,
    cpp,
    path.join(engines, large[0].dir ?? ''),
  );
}
