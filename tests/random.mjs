// Compares random programs' own expected values with the interpreter's and each target's; see README.md.
/** @import { Scene, Target } from './harness/types.js' */
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { namesTarget, runsCompute } from './harness/case.mjs';
import { compile, inTemporaryFolder } from './harness/compiler.mjs';
import { interpret } from './harness/interpreter.mjs';
import { judge, loadTargets, Score } from './harness/judge.mjs';
import { describeMismatch, encode } from './harness/values.mjs';
import { Program } from './random/program.mjs';

const { values: options } = parseArgs({
  options: {
    seed: { type: 'string', default: '1' },
    count: { type: 'string', default: '8' },
    target: { type: 'string' },
    on: { type: 'string' },
    show: { type: 'boolean' },
    'no-shrink': { type: 'boolean' },
  },
});

/** The interpreter runs after each of the target's passes too. @param {Program} program @param {string[]} flags @param {Target} target */
async function findComplaints(program, flags, target) {
  const { before, after } = program.buffers();
  const source = program.source();
  /** @type {Scene} */
  const scene = {
    resources: Object.fromEntries(
      Object.entries(before).map(([name, values]) => [name, { bytes: encode(values) }]),
    ),
    overrides: {},
    dispatch: [1, 1, 1],
    readBack: Object.keys(after),
  };
  if ((options.on ?? 'interpreter') === 'interpreter') {
    const { status, stderr, readBack } = interpret(
      ['-', ...flags, '--check-passes', '--target', target.name],
      scene,
      source,
    );
    if (status !== 0) return [`interpreter: ${/error: .*/.exec(stderr)}`];
    const mismatches = Object.entries(after).map(([name, values]) => [
      name,
      describeMismatch(readBack[name], values),
    ]);
    const complaints = mismatches
      .filter(([, mismatch]) => mismatch)
      .map((words) => `interpreter: ${words.join(' ')}`);
    if (complaints.length > 0 || options.on) return complaints;
  }
  const compiled = inTemporaryFolder({ 'random.hlsl': source }, (folder) =>
    compile([path.join(folder, 'random.hlsl'), ...flags], target),
  );
  if (!compiled.program) return [`compiler: ${/error: .*/.exec(compiled.stderr)}`];
  return judge(target, { target: target.name, programs: [compiled.program], scene }, after);
}

/** Leaves out ever smaller runs of pieces while the same kind of failure stays.
 * @param {Program} program @param {() => Promise<string>} failure */
async function shrink(program, failure) {
  const wanted = await failure();
  for (const divisor of [4, 16, 64, Infinity, Infinity]) {
    const step = Math.max(1, Math.floor(program.pieceCount / divisor));
    for (let end = program.pieceCount; end > 0; end -= step) {
      const [kept, source] = [program.omitted, program.source()];
      program.omitted = new Set([...kept, ...Array.from({ length: step }, (_, i) => end - 1 - i)]);
      if (program.source() !== source && (await failure()) !== wanted) program.omitted = kept;
    }
  }
}

const targets = (await loadTargets()).filter(
  ({ name }) => runsCompute(name) && namesTarget(options.target ?? name, name),
);
for (const target of targets)
  target.implementations = target.implementations.filter(({ name }) => name === (options.on ?? name));

const score = new Score();
for (let seed = Number(options.seed); seed < Number(options.seed) + Number(options.count); ++seed) {
  for (const target of targets.filter(
    ({ implementations }) => implementations.length > 0 || options.on === 'interpreter',
  )) {
    const program = new Program(seed);
    if (options.show) console.log(program.source());
    const flags = ['-enable-16bit-types', '-no-warnings', seed % 2 ? '-O1' : '-O2'];
    const attempt = () =>
      findComplaints(program, flags, target).catch((error) => [`crash: ${error.message}`]);
    await score.record(`seed ${seed} ${target.name} ${flags.join(' ')}`, async () => {
      const complaints = await attempt();
      if (complaints.length === 0 || options['no-shrink']) return complaints;
      await shrink(program, async () =>
        ((await attempt())[0] ?? '').replace(/ value .*|\d+/gs, '').slice(0, 60),
      );
      const file = path.join(os.tmpdir(), `refract-random-${seed}.hlsl`);
      fs.writeFileSync(file, program.source());
      return [...(await attempt()), `shrunk to ${file}`];
    });
  }
}
score.finish('random programs', targets);
