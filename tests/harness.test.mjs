// A harness that cannot fail proves nothing, so each of its checks is shown failing here.
import assert from 'node:assert/strict';
import test from 'node:test';
import { parseCase } from './harness/case.mjs';
import { checkDiagnostics, checkReflection, checkText, parseDiagnostics } from './harness/checks.mjs';
import { judge } from './harness/judge.mjs';
import { describeMismatch, encode, parseValues } from './harness/values.mjs';
import wgslTargets from './targets/wgsl.mjs';

/** @param {string} text */
const values = (text) => parseValues(text.split(' '));

test('values become little-endian bytes', () => {
  const bytes = encode(values('f16 1 -2.5 65504 inf 6e-8 u8 2*0xff i64 -2'));
  assert.equal(Buffer.from(bytes).toString('hex'), '003c00c1ff7b007c0100fffffeffffffffffffff');
  assert.throws(() => values('1'), /needs a type/);
  assert.throws(() => values('f32 one'), /not a value/);
});

test('values are compared exactly unless a tolerance is given', () => {
  const bytes = encode(values('f32 0.1 nan 5'));
  assert.equal(describeMismatch(bytes, values('f32 0.1 nan _')), '');
  assert.equal(describeMismatch(bytes, values('f32 ~0.5 0 nan 5.25')), '');
  assert.equal(
    describeMismatch(bytes, values('f32 _ 0 5.25')),
    'value 1 is NaN, not 0; value 2 is 5, not 5.25',
  );
  assert.equal(describeMismatch(bytes, values('f32 4*_')), 'has only 12 bytes');
});

test('diagnostics must be on their line, and no error may be extra', () => {
  const { diagnostics } = parseCase('a.hlsl', 'x // error: bad // note@+1: here\ny');
  const check = (/** @type {string} */ stderr) => checkDiagnostics(parseDiagnostics(stderr), diagnostics);
  assert.deepEqual(check('a.hlsl:1:1: error: bad [code]\na.hlsl:2:1: note: here'), []);
  assert.deepEqual(check('a.hlsl:2:1: error: bad [code]\na.hlsl:2:1: note: here'), [
    'missing error on line 1: bad',
    'unexpected error on line 2: bad [code]',
  ]);
});

test('text and reflection checks fail when untrue', () => {
  const { textChecks, reflectionChecks } = parseCase(
    'a.hlsl',
    '// wgsl contains: a\n// wgsl lacks: b\n// wgsl matches: ^a+$\n// reflection list.x: {"n": 1}',
  );
  assert.equal(checkText('aa', textChecks).length, 0);
  assert.equal(checkText('b', textChecks).length, 3);
  assert.equal(checkReflection({ list: [{ name: 'x', n: 1 }] }, reflectionChecks).length, 0);
  assert.equal(checkReflection({ list: [{ name: 'x', n: 2 }] }, reflectionChecks).length, 1);
});

test('Tint and naga each report invalid code and wrong values', async (context) => {
  const [wgsl] = wgslTargets;
  context.after(() => {
    for (const implementation of wgsl.implementations) implementation.close();
  });
  const { scene, expected } = parseCase('a.hlsl', '// expect Out: u32 7');
  const bindings = [
    { name: 'Out', role: 'resource', wgsl: { group: 0, binding: 0, buffer: { type: 'storage' } } },
  ];
  const reflection = { entryPoints: [{ stage: 'compute', wgsl: { name: 'main' }, overrides: [], bindings }] };
  const store = (/** @type {string} */ value) => {
    const code = `@group(0) @binding(0) var<storage, read_write> out: u32;
                  @compute @workgroup_size(1) fn main() { out = ${value}; }`;
    return judge(
      wgsl,
      { target: 'wgsl', programs: [{ files: { 'out.wgsl': code }, reflection }], scene },
      expected,
    );
  };
  assert.deepEqual(await store('7'), []);
  assert.deepEqual(await store('8'), ['tint: Out value 0 is 8, not 7', 'naga: Out value 0 is 8, not 7']);
  assert.equal((await store('missing')).filter((complaint) => complaint.includes('missing')).length, 2);
});
