// Usage: node tests/conformance_list.mjs CASES.jsonl --target T [--on NAME] [--with TAGS] [--without TAGS]
//        [--only REGEX] [--root FOLDER] [--need PERCENT] [--flags=FLAGS]
// Compiles and validates a list of shaders, and runs those that come with their buffers' bytes before and after.
// `--on interpreter` uses `refract run` instead, before the target's passes and after each. `--on reader` checks
// that each shader's IR reads back and prints the same.
/** @import { Case, Json, Scene, Target, Value } from './harness/types.js' */
import path from 'node:path';
import { parseArgs } from 'node:util';
import { compile, refract } from './harness/compiler.mjs';
import { interpret } from './harness/interpreter.mjs';
import { judge, loadTargets, Score } from './harness/judge.mjs';
import { argumentsOf, readList } from './harness/lists.mjs';
import { resourceName } from './harness/scene.mjs';
import { decode, describeMismatch } from './harness/values.mjs';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    target: { type: 'string', default: 'wgsl' },
    flags: { type: 'string', default: '' },
    on: { type: 'string' },
    with: { type: 'string' },
    without: { type: 'string' },
    root: { type: 'string' },
    only: { type: 'string', default: '' },
    need: { type: 'string', default: '100' },
  },
});
const [list] = positionals;
const flags = options.flags.split(' ').filter(Boolean);
const chosen = /** @type {Target} */ ((await loadTargets()).find(({ name }) => name === options.target));
const target = {
  ...chosen,
  implementations: chosen.implementations.filter(({ name }) => name === (options.on ?? name)),
};

/** The bits of a significand, and the exponent of the least normal number. @type {Record<string, number[]>} */
const floats = { f16: [10, -14], f32: [23, -126], f64: [52, -1022] };

/** @param {Json} expect @returns {Value[]} */
function expectedValues({ data, types, ulp, epsilon, relative }) {
  const bytes = Buffer.from(data, 'hex');
  if ((ulp ?? epsilon ?? relative) === undefined) return decode(bytes, [bytes.length % 4 ? 'u8' : 'u32']);
  return decode(bytes, types).map(({ type, value }) => {
    const size = Math.abs(Number(value));
    if (!floats[type] || !Number.isFinite(size)) return { type, value, tolerance: 0 };
    const [bits, least] = floats[type];
    const spacing = 2 ** (Math.max(Math.floor(Math.log2(size)), least) - bits);
    const tolerance = epsilon ?? (ulp === undefined ? relative * size : ulp * spacing);
    const mayBeFlushed = type !== 'f16' && size < 2 ** least;
    return { type, value, tolerance: mayBeFlushed ? Math.max(tolerance, size) : tolerance };
  });
}

/** No percentage excuses that. */
let hasInvalidOutput = false;

/** @param {string[]} args @param {string} cwd */
function readBack(args, cwd) {
  const printed = refract([...args, '--dump', 'ir'], { cwd });
  if (printed.status !== 0) return [`refused: ${/.*error.*/.exec(printed.stderr)}`];
  const { stdout, stderr } = refract(['opt', '-'], { input: printed.stdout });
  if (stdout === printed.stdout) return [];
  hasInvalidOutput = true;
  return [`it prints differently\n${stderr}`];
}

/** @param {string[]} args @param {string} cwd @param {Scene} scene @param {Case['expected']} expected */
function runOnInterpreter(args, cwd, scene, expected) {
  const result = interpret([...args, '--target', target.name, '--check-passes'], scene, { cwd });
  if (result.status !== 0) return [result.stderr];
  return Object.entries(expected).flatMap(([name, values]) => {
    const mismatch = describeMismatch(result.readBack[name], values);
    return mismatch ? [`${name} ${mismatch}`] : [];
  });
}

/** @param {Json} test */
async function run(test) {
  const args = [...argumentsOf(test), ...flags];
  const cwd = path.join(options.root ?? path.dirname(list), test.dir ?? '');
  if (options.on === 'reader') return readBack(args, cwd);
  const { program, stderr } = compile(args, target, cwd);
  if (!program) return [`refused: ${/.*error.*/.exec(stderr)}`];
  if (!test.buffers) {
    const complaints = await judge(target, { target: target.name, programs: [program] }, {});
    hasInvalidOutput ||= complaints.length > 0;
    return complaints;
  }
  const [entry] = program.reflection.entryPoints;
  /** @type {Scene} */
  const scene = { resources: {}, overrides: {}, dispatch: test.dispatch, readBack: [] };
  /** @type {Case['expected']} */
  const expected = {};
  for (const { id, name } of entry.overrides) {
    if (id in (test.constants ?? {})) scene.overrides[name] = test.constants[id];
  }
  for (const { name, role, element, data, expect } of test.buffers) {
    const isThis = (/** @type {Json} */ slot) =>
      slot.role === role &&
      (role === 'push-constants' || (slot.name === name && (slot.element ?? 0) === element));
    const slot = entry.bindings.find(isThis);
    if (!slot) {
      if (expect && expect.data !== data) return [`'${name}' should change, but is not bound`];
      continue;
    }
    scene.resources[resourceName(slot)] = { bytes: Buffer.from(data, 'hex') };
    if (expect && slot.glsl?.kind !== 'uniform-block') expected[resourceName(slot)] = expectedValues(expect);
  }
  scene.readBack = Object.keys(expected);
  if (options.on === 'interpreter') return runOnInterpreter(args, cwd, scene, expected);
  return judge(target, { target: target.name, programs: [program], scene }, expected);
}

const score = new Score();
for (const test of readList(list)) {
  const hasAny = (/** @type {string | undefined} */ tags) =>
    tags?.split(',').some((tag) => test.tags?.includes(tag));
  if (test.name.match(options.only) && (!options.with || hasAny(options.with)) && !hasAny(options.without)) {
    await score.recordOn(target, test.name, () => run(test));
  }
}
await score.finish([list, 'on', target.name, options.on ?? [], flags].flat().join(' '), [target]);
if (
  !hasInvalidOutput &&
  score.passed > 0 &&
  100 * score.passed >= Number(options.need) * (score.passed + score.failed)
)
  process.exitCode = 0;
