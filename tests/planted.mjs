// Tests the tests: plants a miscompile in a copy of one pass after another, and random programs must catch each.
// Usage: node tests/planted.mjs FOLDER [ARGUMENTS OF meson setup...]
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { projectRoot, readProjectFile } from './harness/compiler.mjs';

/** A file of ir/passes, the fault, and the text to replace everywhere in it. Each leaves the IR valid.
 * @type {[string, string, string | RegExp, string][]}
 */
const faults = [
  [
    'define_arithmetic',
    'dividing by zero gives zero',
    'module_.from_bits(type, ~u64{0})',
    'module_.zero(type)',
  ],
  ['emulate_int16', 'a sum or product keeps its carry', 'builder.uint32(0xFFFF)', 'builder.uint32(0x1FFFF)'],
  ['emulate_int64', 'either half decides equality', 'builder_.all(', 'builder_.any('],
  ['merge_common_values', 'parts of a value are taken for each other', /(\w+\.)?\w+->immediate/g, '0U'],
  ['stored_access', 'elements are a word too far apart', 'position * stride', 'position * (stride + 4)'],
];

const [folder, ...mesonFlags] = process.argv.slice(2);
const build = path.resolve(folder, 'build');
const git = ['ls-files', '-z', '--cached', '--others', '--exclude-standard'];
for (const file of execFileSync('git', git, { cwd: projectRoot, encoding: 'utf8' })
  .split('\0')
  .filter(Boolean)) {
  const [from, to] = [path.join(projectRoot, file), path.join(folder, file)];
  if (!fs.existsSync(to) || !fs.readFileSync(from).equals(fs.readFileSync(to))) fs.cpSync(from, to);
}
if (!fs.existsSync(build))
  execFileSync('meson', ['setup', build, folder, '--buildtype=plain', ...mesonFlags]);

/** Builds the copy, and tries random programs on it. @param {string[]} args */
function runOnCopy(args) {
  execFileSync('meson', ['compile', '-C', build, 'refract:executable']);
  return spawnSync(process.execPath, [path.join(projectRoot, 'tests/random.mjs'), ...args], {
    env: { ...process.env, REFRACT: path.join(build, 'refract') },
    encoding: 'utf8',
  });
}

const search = ['--target', 'wgsl', '--on', 'interpreter', '--until-failure'];
for (const [pass, fault, sound, wrong] of faults) {
  const file = `ir/passes/${pass}.cpp`;
  const source = readProjectFile(file);
  assert.notEqual(source.replaceAll(sound, wrong), source, `${file} lacks ${sound}`);
  fs.writeFileSync(path.join(folder, file), source.replaceAll(sound, wrong));
  const { stdout } = runOnCopy([...search, '--count', '2000']);
  fs.writeFileSync(path.join(folder, file), source);

  const caught =
    /^FAIL seed (\d+) .*\n.*(?: value \d+ is |\[run-results-changed\])[\s\S]*?shrunk to (.*)/m.exec(stdout);
  assert.ok(caught, `${pass}: no wrong value was seen although ${fault}\n${stdout}`);
  const [, seed, shrunk] = caught;
  const control = runOnCopy([...search, '--seed', seed, '--count', '1']);
  assert.equal(control.status, 0, `seed ${seed} fails without the fault too\n${control.stdout}`);
  const lines = fs.readFileSync(shrunk, 'utf8').split('\n').length;
  console.log(`${pass}: ${fault}: caught by seed ${seed}, shrunk to ${lines} lines in ${shrunk}`);
}
