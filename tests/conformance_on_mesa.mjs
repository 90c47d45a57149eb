// Usage: node tests/conformance_on_mesa.mjs CASES.jsonl [--target T] [--with TAG] [--only REGEX] [--need PERCENT]
// Runs a list of compute shaders, each with its buffers' bytes before and after, as GLSL on Mesa.
/** @import { Case, Json, Scene, Target, Value } from './harness/types.js' */
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { compile } from './harness/compiler.mjs';
import { judge, Score } from './harness/judge.mjs';
import { resourceName } from './harness/scene.mjs';
import { decode } from './harness/values.mjs';
import targets from './targets/glsl.mjs';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    target: { type: 'string', default: 'glsl-450' },
    with: { type: 'string' },
    only: { type: 'string', default: '' },
    need: { type: 'string', default: '100' },
  },
});
const [list] = positionals;
const chosen = /** @type {Target} */ (targets.find(({ name }) => name === options.target));
// Mesa alone, so that a case that it cannot run fails.
const target = { ...chosen, implementations: chosen.implementations.filter(({ name }) => name === 'mesa') };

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

/** @param {Json} test */
function run(test) {
  const file = path.resolve(path.dirname(list), test.file);
  const { program, stderr } = compile(['-T', test.profile, '-E', test.entry, ...test.args, file], target);
  if (!program) return [stderr];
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
    if (expect && slot.glsl.kind !== 'uniform-block') expected[resourceName(slot)] = expectedValues(expect);
  }
  scene.readBack = Object.keys(expected);
  return judge(target, { target: target.name, programs: [program], scene }, expected);
}

const score = new Score();
for (const line of fs.readFileSync(list, 'utf8').trim().split('\n')) {
  const test = JSON.parse(line);
  if (test.name.match(options.only) && (!options.with || test.tags?.includes(options.with))) {
    await score.record(test.name, () => run(test));
  }
}
score.finish(`${list} on ${target.name}`, [target]);
if (score.passed > 0 && 100 * score.passed >= Number(options.need) * (score.passed + score.failed))
  process.exitCode = 0;
