// Each pass before and after, as IR text; see README.md.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import {
  inTemporaryFolder,
  projectFiles,
  projectRoot,
  readProjectFile,
  refract,
} from './harness/compiler.mjs';

const files = projectFiles('tests/passes', /\.ir$/).map((file) => ({
  file,
  pass: path.basename(file).split('.')[0],
  target: /passes\/(\w+)\//.exec(file)?.[1],
}));

/** `--changes` numbers values as the compiler made them, which other passes shift. @param {string} text */
function renumbered(text) {
  const numbers = [...new Set(text.match(/%\d+/g))];
  return text.replace(/%\d+/g, (number) => `%${numbers.indexOf(number) + 1}`);
}

for (const { file, pass, target } of files) {
  test(file, () => {
    const [input, heading, expected] = readProjectFile(file).split(/^\/\/ (After|Changes|Error|Output):\n+/m);
    const flags = /^\/\/ flags: (.*)/.exec(input)?.[1].split(' ') ?? [];
    if (target && !flags.includes('--target')) flags.push('--target', target);
    const opt = (/** @type {string[]} */ ...args) =>
      refract(['opt', '-', '--verify-ir', ...flags, ...args], { input });
    const { stdout, stderr } =
      heading === 'Output'
        ? inTemporaryFolder({ 'a.ir': input }, (cwd) => refract(['a.ir', ...flags], { cwd }))
        : opt('--pass', pass, ...(heading === 'Changes' ? ['--changes'] : []));
    const printed = stdout.replace(/^\/\/ after \w+\n/gm, '');
    assert.equal(stderr.includes('error: '), heading === 'Error', stderr);
    const actual = { Error: stderr, Changes: renumbered(printed) }[heading] ?? printed;
    assert.ok(actual.trim() && actual !== opt().stdout, 'the pass does nothing here');
    if (process.env.REWRITE_PASSES) {
      fs.writeFileSync(path.join(projectRoot, file), `${input}// ${heading}:\n\n${actual}`);
    } else {
      assert.equal(actual, expected, 'if this is meant, run again with REWRITE_PASSES=1');
    }
  });
}

test('phis take their arguments all at once, as the variables that replace them do', () => {
  const [text] = readProjectFile('tests/passes/leave_ssa.overlap.ir').split('// After:');
  for (const passes of [[], ['--pass', 'leave_ssa']]) {
    const results = inTemporaryFolder({ 'a.ir': text }, (cwd) =>
      ['swap', 'lost_copy'].map((name) => {
        const args = ['run', 'a.ir', '-E', name, '--input', '-', ...passes];
        return JSON.parse(refract(args, { cwd, input: '{"arguments": [3]}' }).stdout).result;
      }),
    );
    assert.deepEqual(results, [2, 2]);
  }
});

test('every pass has such a test', () => {
  const isShared = (/** @type {string} */ pass) =>
    ['ir/passes', 'backends/common'].some((folder) =>
      fs.existsSync(path.join(projectRoot, folder, `${pass}.h`)),
    );
  const untested = ['wgsl', 'glsl', 'msl'].flatMap((target) => {
    const passes = refract(['--list-passes', '-O2', '--target', target]).stdout.match(/^\w+/gm) ?? [];
    assert.ok(passes.length > 0);
    return passes
      .filter(
        (pass) => !files.some((each) => each.pass === pass && (each.target === target || isShared(pass))),
      )
      .map((pass) => `${target}/${pass}`);
  });
  assert.deepEqual(untested, []);
});
