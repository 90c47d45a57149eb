// `refract explain`, and the pages of docs/diagnostics.md that it prints.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { parseCase } from './harness/case.mjs';
import { compilerPath, inTemporaryFolder, readProjectFile, refract } from './harness/compiler.mjs';
import { librarySources } from './harness/layers.mjs';

const pages = readProjectFile('docs/diagnostics.md')
  .split(/^##+ /m)
  .filter((text) => /^[a-z0-9-]+\n/.test(text))
  .map((text) => {
    const [, cause, hlsl, command, fix] =
      /^[\w-]+\n\n(.+?)\n\n(?=```)(?:```hlsl\n(.*?)```\s+)?(?:```sh\n(.*?)```\s+)?(.*)$/s.exec(text) ?? [];
    return { code: text.split('\n')[0], cause, hlsl, command, fix };
  });

test('the pages are those of the codes that exist', () => {
  const sources = librarySources.map((file) => readProjectFile(file)).join('');
  const codes = sources.matchAll(
    /(?:Error|Warning)<\d*>\s+\w+\s*\{\s*"([\w-]+)"| \[([a-z]+(?:-[a-z]+)+)\]\\n/g,
  );
  assert.deepEqual(
    pages.map(({ code }) => code).sort(),
    [...new Set(Array.from(codes, ([, declared, printed]) => declared ?? printed))].sort(),
  );
});

test('each page has a cause, then an example, then a fix', () => {
  const incomplete = pages.filter(({ cause, hlsl, command, fix }) => !(cause && (hlsl || command) && fix));
  assert.deepEqual(
    incomplete.map(({ code }) => code),
    [],
  );
});

/** @param {string} hlsl @param {string | undefined} command */
function complaintsOf(hlsl, command) {
  return inTemporaryFolder({ 'a.hlsl': hlsl }, (cwd) => {
    if (!command) return refract(['a.hlsl', ...parseCase('-', hlsl).flags], { cwd }).stderr;
    fs.symlinkSync(compilerPath, path.join(cwd, 'refract'));
    const env = { ...process.env, PATH: `${cwd}:${process.env.PATH}` };
    return spawnSync('bash', ['-c', command], { cwd, env, encoding: 'utf8' }).stderr;
  });
}

test('each example provokes its code', () => {
  const failures = pages
    // That one needs another build, which tests/packages makes.
    .filter(({ code }) => code !== 'target-not-built')
    .map(({ code, hlsl = '', command }) => ({ code, said: complaintsOf(hlsl, command) }))
    .filter(({ code, said }) => !said.includes(`[${code}]`));
  assert.deepEqual(
    failures.map(({ code, said }) => `${code}: ${said.slice(0, 200)}`),
    [],
  );
});

test('explain prints one page, or suggests the nearest', () => {
  assert.equal(
    refract(['explain', 'vector-condition']).stdout,
    `vector-condition

A branch or a loop takes one truth value, and this has several.

    void f(float2 v) { if (v > 0) return; }

Reduce the vector with \`any\` or \`all\`.
`,
  );
  const { status, stderr } = refract(['explain', 'vector-conditon']);
  assert.equal(status, 2);
  assert.match(stderr, /\[unknown-code\]\n.*'vector-condition'/);
});
