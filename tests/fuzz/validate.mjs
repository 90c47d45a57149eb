// Hands whatever the fuzzer's corpus compiles to the targets' own tools, which libFuzzer is too fast to wait for.
// Usage: node tests/fuzz/validate.mjs BUILD_FOLDER [INPUT...]
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { compile, inTemporaryFolder } from '../harness/compiler.mjs';
import { judge, loadTargets, Score } from '../harness/judge.mjs';

const [build, ...named] = process.argv.slice(2);
const corpus = path.join(build, 'corpus/compile');
const inputs = named.length > 0 ? named : fs.readdirSync(corpus).map((name) => path.join(corpus, name));
const targets = await loadTargets();
const score = new Score();
/** Valid code may ask for more than these devices have. */
const beyondDevice = /extension is not supported|exceeds the maximum number/;

while (inputs.length > 0) {
  const { stderr } = spawnSync(path.join(build, 'tests/fuzz/text'), inputs.splice(0, 500), {
    env: { ...process.env, REFRACT_FUZZ_SHOW: '1' },
    encoding: 'utf8',
  });
  for (const [, file, line] of stderr.matchAll(/^Running: (.*)\nfuzz\.hlsl .* -Fo out (.*) \nstatus 0$/gm)) {
    const [choice, ...flags] = line.split(' ').filter((flag) => !flag.startsWith('--emit-bindings'));
    const target = targets.find(({ name }) => choice === `--target=${name}`);
    if (!target) throw new Error(`no target for ${choice}`);
    await score.recordOn(target, `${file} ${choice} ${flags.join(' ')}`, async () => {
      const { program, stderr } = inTemporaryFolder(
        { 'fuzz.hlsl': fs.readFileSync(file).subarray(0, -2) },
        (cwd) => compile(['fuzz.hlsl', ...flags], target, cwd),
      );
      if (!program) return [stderr];
      const complaints = await judge(target, { target: target.name, programs: [program] }, {});
      return complaints.filter((complaint) => !beyondDevice.test(complaint));
    });
  }
}
await score.finish('fuzzed shaders', targets);
