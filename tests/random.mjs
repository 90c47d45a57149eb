// Compares random programs' own expected values with the interpreter's and each target's; see README.md.
/** @import { Scene, Target, Value } from './harness/types.js' */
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
    count: { type: 'string', default: '6' },
    level: { type: 'string', multiple: true, default: ['1', '2'] },
    target: { type: 'string' },
    on: { type: 'string', multiple: true },
    show: { type: 'boolean' },
    'no-shrink': { type: 'boolean' },
    'until-failure': { type: 'boolean' },
  },
});

const isAskedFor = (/** @type {string} */ name) => options.on?.includes(name) ?? true;

// Most of the time is Mesa's, compiling code that two threads run once: so no optimizer, cache, wide vectors or thread pool.
Object.assign(process.env, {
  GALLIVM_PERF: 'nopt',
  MESA_SHADER_CACHE_DISABLE: 'true',
  LP_NATIVE_VECTOR_WIDTH: '128',
  LP_NUM_THREADS: '0',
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
  if (isAskedFor('interpreter')) {
    const { status, stderr, readBack } = interpret(
      ['-', ...flags, '--check-passes', '--target', target.name],
      scene,
      { input: source },
    );
    if (status !== 0) return [`interpreter: ${/error: .*/.exec(stderr)}`];
    const mismatches = Object.entries(after).map(([name, values]) => [
      name,
      describeMismatch(readBack[name], values),
    ]);
    const complaints = mismatches
      .filter(([, mismatch]) => mismatch)
      .map((words) => `interpreter: ${words.join(' ')}`);
    if (complaints.length > 0 || target.implementations.length === 0) return complaints;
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
  target.implementations = target.implementations.filter(({ name }) => isAskedFor(name));

/** @param {number} seed @param {string[]} flags @param {Target} target */
async function check(seed, flags, target) {
  const program = new Program(seed);
  const attempt = () => findComplaints(program, flags, target).catch((error) => [`crash: ${error.message}`]);
  const complaints = await attempt();
  if (complaints.length === 0 || options['no-shrink']) return complaints;
  // The kind of a failure is who complained and of what, without the numbers and the buffer.
  await shrink(program, async () =>
    ((await attempt())[0] ?? '').replace(/\w+ value .*|\d+/gs, '').slice(0, 60),
  );
  const file = path.join(os.tmpdir(), `refract-random-${seed}-${target.name}${flags.at(-1)}.hlsl`);
  fs.writeFileSync(file, program.source() + directives(program, flags, target));
  return [...(await attempt()), `shrunk to ${file}`];
}

/** What makes the program a case. @param {Program} program @param {string[]} flags @param {Target} target */
function directives(program, flags, target) {
  const { before, after } = program.buffers();
  const lines = (/** @type {string} */ verb, /** @type {Record<string, Value[]>} */ buffers, padding = '0') =>
    Object.entries(buffers).map(([name, values]) => {
      const words = values.map(
        ({ type, value }, i) => `${type === values[i - 1]?.type ? '' : `${type} `}${value ?? padding}`,
      );
      return `// ${verb} ${name}: ${words.join(' ').replaceAll('Infinity', 'inf').replaceAll('NaN', 'nan')}\n`;
    });
  return [
    `// flags: ${flags.join(' ')}\n// targets: ${target.name}\n`,
    ...lines('buffer', before),
    ...lines('expect', after, '_'),
  ].join('');
}

const score = new Score();
const [first, count] = [Number(options.seed), Number(options.count)];
const judged = targets.filter(
  ({ implementations }) => implementations.length > 0 || isAskedFor('interpreter'),
);
for (let done = 0; done < count && !(options['until-failure'] && score.failed > 0); ++done) {
  const seed = first + done;
  if (options.show) console.log(new Program(seed).source());
  if (done > 0 && done % 100 === 0) console.log(`${done} programs, ${score.failed} failures`);
  for (const target of judged) {
    for (const level of options.level) {
      const flags = ['-enable-16bit-types', '-no-warnings', `-O${level}`];
      await score.recordOn(target, `seed ${seed} ${target.name} -O${level}`, () =>
        check(seed, flags, target),
      );
    }
  }
}
await score.finish('random programs', targets);
