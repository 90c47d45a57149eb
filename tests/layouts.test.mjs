// Every target is given the same bytes for random structs, and must read and write the same values.
// Running is slow, so later seeds are only validated and have their reflection checked.
// LAYOUT_SEEDS=100-200 runs those seeds in place of the usual ones; a failure prints its case.
/** @import { Json, Target } from './harness/types.js' */
/** @import { Leaf } from './harness/random_layout.mjs' */
import assert from 'node:assert/strict';
import path from 'node:path';
import test, { after } from 'node:test';
import { parseCase } from './harness/case.mjs';
import { compile, inTemporaryFolder } from './harness/compiler.mjs';
import { judge, loadTargets } from './harness/judge.mjs';
import { randomLayoutCase } from './harness/random_layout.mjs';

const chosen = process.env.LAYOUT_SEEDS;
const [first, last = first] = (chosen ?? '0-15').split('-').map(Number);
const lastToRun = chosen ? last : 3;

const withoutCompute = ['glsl-es300', 'glsl-330'];
const targets = await loadTargets();
after(() => {
  for (const implementation of targets.flatMap((target) => target.implementations)) implementation.close();
});

/** @param {Json} layout @param {Leaf['steps']} steps @param {number} scalarSize @returns {number} */
function reflectedOffset(layout, [step, ...rest], scalarSize) {
  if (step === undefined) return 0;
  if (typeof step === 'string') {
    const member = layout.members.find((/** @type {Json} */ { name }) => `.${name}` === step);
    return member.offset + reflectedOffset(member, rest, scalarSize);
  }
  if (layout.element) return step * layout.stride + reflectedOffset(layout.element, rest, scalarSize);
  if (!layout.matrixOrder) return step * scalarSize;
  const [major, minor] = layout.matrixOrder === 'row-major' ? [step, rest[0]] : [rest[0], step];
  return Number(major) * layout.matrixStride + Number(minor) * scalarSize;
}

/** @param {Json} reflection @param {Record<string, Leaf[]>} leaves */
function checkOffsets(reflection, leaves) {
  return Object.entries(leaves).flatMap(([buffer, scalars]) => {
    const { bindings } = reflection.entryPoints.at(-1);
    const { layout } = bindings.find((/** @type {Json} */ { name }) => name === buffer);
    return scalars
      .filter(
        ({ steps, scalar, offset }) =>
          reflectedOffset(layout.element ?? layout, steps, scalar.size) !== offset,
      )
      .map(({ steps, offset }) => `reflection does not put ${buffer} ${steps.join(' ')} at ${offset}`);
  });
}

/** @param {number} seed @param {Target} target */
function addTest(seed, target) {
  const { computing, drawing, leaves } = randomLayoutCase(seed);
  const source = withoutCompute.includes(target.name) ? drawing : computing;
  const parsed = parseCase('layout.hlsl', source);
  test(`layout ${seed} on ${target.name}`, async () => {
    const { program, stderr } = inTemporaryFolder({ 'layout.hlsl': source }, (folder) =>
      compile([path.join(folder, 'layout.hlsl'), '-I', 'tests/include', ...parsed.flags], target),
    );
    assert.ok(program, `${stderr}\n${source}`);
    const { scene, expected } = seed <= lastToRun ? parsed : { scene: undefined, expected: {} };
    const complaints = [
      ...checkOffsets(program.reflection, leaves),
      ...(await judge(target, { target: target.name, programs: [program], scene }, expected)),
    ];
    assert.ok(complaints.length === 0, `${complaints.join('\n')}\n${source}`);
  });
}

for (let seed = first; seed <= last; ++seed) {
  for (const target of targets) addTest(seed, target);
}
