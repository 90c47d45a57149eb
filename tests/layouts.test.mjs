// Every target is given the same bytes for random structs, and must read and write the same values.
// LAYOUT_SEEDS=100-200 tries other seeds; a failure prints its case.
import assert from 'node:assert/strict';
import path from 'node:path';
import test, { after } from 'node:test';
import { parseCase } from './harness/case.mjs';
import { compile, inTemporaryFolder } from './harness/compiler.mjs';
import { judge, loadTargets } from './harness/judge.mjs';
import { randomLayoutCase } from './harness/random_layout.mjs';

const [first, last = first] = (process.env.LAYOUT_SEEDS ?? '0-11').split('-').map(Number);
const targets = await loadTargets();
after(() => {
  for (const implementation of targets.flatMap((target) => target.implementations)) implementation.close();
});

for (let seed = first; seed <= last; ++seed) {
  const source = randomLayoutCase(seed);
  const layout = parseCase('layout.hlsl', source);
  for (const target of targets.filter((each) => each.accepts?.(layout) ?? true)) {
    test(`layout ${seed} on ${target.name}`, async () => {
      const { program, stderr } = inTemporaryFolder({ 'layout.hlsl': source }, (folder) =>
        compile([path.join(folder, 'layout.hlsl'), ...layout.flags], target),
      );
      assert.ok(program, `${stderr}\n${source}`);
      const job = { target: target.name, programs: [program], scene: layout.scene };
      const complaints = await judge(target, job, layout.expected);
      assert.ok(complaints.length === 0, `${complaints.join('\n')}\n${source}`);
    });
  }
}
