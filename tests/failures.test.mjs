// What goes wrong around the compiler gives a clear message and loses nothing.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { compilerPath, hasAddressSanitizer, inTemporaryFolder } from './harness/compiler.mjs';
import { around, repeat } from './harness/large_shaders.mjs';

const small = around('', '');
/** Its output fills a pipe's buffer. */
const large = around(
  '',
  repeat(3000, (i) => `x = x * 3 + Out[${i}];`),
);

/** What each regular file holds. @param {string} folder */
const contentsOf = (folder) =>
  Object.fromEntries(
    fs
      .readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ name }) => [name, fs.readFileSync(path.join(folder, name), 'utf8')]),
  );

/** Runs a script in which `refract` is the compiler. @param {Record<string, string>} files @param {string} script */
const run = (files, script) =>
  inTemporaryFolder(files, (cwd) => {
    const args = ['-o', 'pipefail', '-c', `refract() { "$0" "$@"; }; ${script}`, compilerPath];
    return { ...spawnSync('bash', args, { cwd, encoding: 'utf8' }), files: contentsOf(cwd) };
  });

const including = (/** @type {string} */ name) => `#include "${name}"\n${small}`;
const before = { 'a.hlsl': large, 'a.wgsl': 'old', 'a.json': 'old' };

/** The other files, the script, the exit status and the message.
 * @type {Record<string, [Record<string, string>, string, number, RegExp]>}
 */
const failures = {
  'a missing include': [
    { 'b.hlsl': including('c.h') },
    'refract b.hlsl -Fo a.wgsl',
    1,
    /^b.hlsl:1:.*c\.h.*\[include-not-found\]/,
  ],
  // Permissions would not stop root.
  'an unreadable include': [
    { 'b.hlsl': including('c.h') },
    'ln -s c.h c.h; refract b.hlsl -Fo a.wgsl',
    1,
    /^b.hlsl:1:.*c\.h.*[Ss]ymbolic link.*\[include-unreadable\]/,
  ],
  'an include with no end': [
    { 'b.hlsl': including('/dev/zero') },
    'refract b.hlsl -Fo a.wgsl',
    1,
    /^b.hlsl:1:.*too large.*\[include-unreadable\]/,
  ],
  'an include cycle': [
    { 'b.hlsl': including('c.h'), 'c.h': including('b.hlsl') },
    'refract b.hlsl -Fo a.wgsl',
    1,
    /\[include-too-deep\]/,
  ],
  'a full device': [{}, 'refract a.hlsl -Fo a.wgsl --reflect /dev/full', 2, /'\/dev\/full': No space left/],
  'a full standard output': [{}, 'refract a.hlsl --reflect a.json >/dev/full', 2, /No space left/],
  'a disk that fills': [
    {},
    'ulimit -f 8; refract a.hlsl --reflect a.json -Fo a.wgsl',
    2,
    /'a.wgsl': File too large/,
  ],
  'a disk that fills behind a link': [
    {},
    'ln -s a.wgsl link; ulimit -f 8; refract a.hlsl -Fo link',
    2,
    /'link': File too large/,
  ],
  'a closed pipe': [{}, 'refract a.hlsl --reflect a.json | true', 2, /Broken pipe/],
  'an output that is the input': [{}, 'refract a.hlsl -Fo a.wgsl --reflect ./a.hlsl', 2, /it is an input/],
  'an output that is a link to the input': [
    {},
    'ln -s a.hlsl link; refract a.hlsl -Fo link',
    2,
    /it is an input/,
  ],
  'an output that is an include': [
    { 'b.hlsl': including('c.h'), 'c.h': '' },
    'refract b.hlsl -Fh c.h',
    2,
    /it is an input/,
  ],
  'an output that is a response file': [{ flags: 'a.hlsl' }, 'refract @flags -Fo flags', 2, /it is an input/],
  'two outputs with one name': [{}, 'refract a.hlsl -Fo a.wgsl --reflect a.wgsl', 2, /two outputs/],
  'an output that is a folder': [{}, 'refract a.hlsl -Fo a.wgsl --reflect .', 2, /Is a directory/],
};

for (const [name, [others, script, status, message]] of Object.entries(failures)) {
  test(`${name} is reported, and no file changes`, () => {
    const result = run({ ...before, ...others }, script);
    assert.match(result.stderr, message);
    assert.equal(result.status, status);
    assert.deepEqual(result.files, { ...before, ...others });
  });
}

test('an output named /dev/stdout goes to the open file', () => {
  assert.match(
    run({ 'a.hlsl': small }, '{ refract a.hlsl -Fo /dev/stdout; echo end; } >>out').files.out,
    /@compute.*end/s,
  );
});

const skip = hasAddressSanitizer && 'AddressSanitizer needs a vast address space';
test('with any amount of memory, it compiles or says that there is too little', { skip }, () => {
  const outcomes = new Set();
  const fits = (/** @type {number} */ kiB) => run({}, `ulimit -v ${kiB}; refract --version`).status === 0;
  let kiB = 1024;
  while (!fits(kiB)) kiB += 256;
  for (; !outcomes.has(0); kiB += Math.ceil(kiB / 16)) {
    const { status, stderr, files } = run(
      before,
      `ulimit -v ${kiB}; refract a.hlsl -Fo a.wgsl --reflect a.json`,
    );
    outcomes.add(status);
    if (status === 0) continue;
    assert.match(stderr, /\[out-of-memory\]|Cannot allocate memory/, `in ${kiB} KiB`);
    assert.deepEqual([status, files], [2, before]);
  }
  assert.ok(outcomes.has(2));
});
