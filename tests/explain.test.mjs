import assert from 'node:assert/strict';
import test from 'node:test';
import { parseCase } from './harness/case.mjs';
import { readProjectFile, refract } from './harness/compiler.mjs';
import { librarySources } from './harness/layers.mjs';

const sections = readProjectFile('docs/diagnostics.md')
  .split(/^### /m)
  .slice(1)
  .map((text) => ({ code: text.split('\n')[0], example: /```hlsl\n(.*)```/s.exec(text)?.[1] }));

test('each page is about a code that exists', () => {
  const sources = librarySources.map((file) => readProjectFile(file)).join('');
  const isUnknown = (/** @type {string} */ code) =>
    !sources.includes(`"${code}"`) && !sources.includes(`[${code}]`);
  assert.deepEqual(sections.map(({ code }) => code).filter(isUnknown), []);
});

test('each example provokes its code', () => {
  const examples = sections.flatMap(({ code, example }) => (example ? [{ code, example }] : []));
  assert.ok(examples.length > 0);
  const outcomes = examples.map(({ code, example }) => ({
    code,
    said: refract(['-', ...parseCase('-', example).flags], { input: example }).stderr,
  }));
  assert.deepEqual(
    outcomes.filter(({ code, said }) => !said.includes(`[${code}]`)),
    [],
  );
});

test('explain prints one page, or suggests the nearest', () => {
  assert.equal(
    refract(['explain', 'vector-condition']).stdout,
    'vector-condition\n\nReduce the vector with `any` or `all`.\n\n    void f(float2 v) { if (v > 0) return; }\n',
  );
  const { status, stderr } = refract(['explain', 'vector-conditon']);
  assert.equal(status, 2);
  assert.match(stderr, /\[unknown-code\]\n.*'vector-condition'/);
});
